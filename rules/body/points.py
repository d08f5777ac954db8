"""Which of a part's wounds holds each bludgeoning and penetrating point, and which gives it up when it heals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.actions import DamageType
from rules.health import Wound


def penetrating_share(points: int, type: DamageType) -> int:
    """A tenth of a penetrating loss, rounded up, is bludgeoning."""
    return points * 9 // 10 if type == DamageType.PENETRATING else 0


def shared_out(wounds: Sequence[Wound], penetrating: int) -> list[Wound]:
    """A part's wounds, where only its total of penetrating points is known. Each starts with those that it cost."""
    costs = (each.bled + penetrating_share(each.points - each.bled, each.type) for each in wounds)
    return holding([replace(wound, penetrating=cost) for wound, cost in zip(wounds, costs, strict=True)], penetrating)


def holding(wounds: Sequence[Wound], penetrating: int) -> list[Wound]:
    """The wounds with that many penetrating points in all. The oldest give up any excess; cuts take any lack first."""
    shares = [min(each.left, each.penetrating) for each in wounds]
    lacking = penetrating - sum(shares)
    cuts_first = sorted(range(len(wounds)), key=lambda index: wounds[index].type != DamageType.PENETRATING)
    for index in cuts_first if lacking > 0 else range(len(wounds)):
        change = max(-shares[index], min(lacking, wounds[index].left - shares[index]))
        shares[index] += change
        lacking -= change
    return [replace(wound, penetrating=share) for wound, share in zip(wounds, shares, strict=True)]


class Tally:
    """A working copy of a wound's points: `free` lie above its Injury, and `mendable` above its Permanent ones."""

    def __init__(self, wound: Wound) -> None:
        self.before = wound
        self.free = wound.left - wound.injury
        self.mendable = wound.injury - wound.permanent
        self.penetrating = wound.penetrating

    @property
    def left(self) -> int:
        return self.before.permanent + self.mendable + self.free

    def points(self, type: DamageType) -> int:
        return self.penetrating if type == DamageType.PENETRATING else self.left - self.penetrating

    def mend_injury(self, points: int) -> None:
        self.mendable -= points
        self.free += points

    def wound(self) -> Wound:
        before = self.before
        injury = self.left - self.free
        if (self.left, injury, self.penetrating) == (before.left, before.injury, before.penetrating):
            return before
        return replace(before, left=self.left, injury=injury, penetrating=self.penetrating)


@dataclass(frozen=True)
class Source:
    """Where the next points of one type heal.

    If every such point is inside an Injury, `healed` has none. It then trades with `holder`, which has, so that
    the wounds still add up to the part's loss of each type.
    """

    type: DamageType
    healed: Tally
    holder: Tally

    @classmethod
    def among(cls, tallies: Sequence[Tally], type: DamageType) -> "Source | None":
        """The oldest wound with such a point above its Injury, or failing that the oldest with any point above it."""
        if own := next((each for each in tallies if each.free and each.points(type)), None):
            return cls(type, own, own)
        healed = next((each for each in tallies if each.free), None)
        holder = next((each for each in tallies if each.points(type)), None)
        return cls(type, healed, holder) if healed and holder else None

    @property
    def available(self) -> int:
        return min(self.healed.free, self.holder.points(self.type))

    def heal(self, points: int) -> None:
        self.healed.free -= points
        if self.type == DamageType.PENETRATING:
            self.holder.penetrating -= points
        elif self.holder is not self.healed:
            self.healed.penetrating -= points
            self.holder.penetrating += points


def healed_at_once(wounds: Sequence[Wound], penetrating: int, bludgeoning: int) -> list[Wound]:
    """A part's wounds without these points. Injuries give way, oldest first, only as far as they must."""
    tallies = [Tally(wound) for wound in wounds]
    injured = max(0, penetrating + bludgeoning - sum(each.free for each in tallies))
    for each in tallies:
        given = min(injured, each.mendable)
        each.mend_injury(given)
        injured -= given
    for type, points in ((DamageType.PENETRATING, penetrating), (DamageType.BLUDGEONING, bludgeoning)):
        while points and (source := Source.among(tallies, type)):
            share = min(points, source.available)
            source.heal(share)
            points -= share
    return [each.wound() for each in tallies]
