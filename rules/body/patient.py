"""The working copy of a state. The rules change it in place during one action or pass, and then it is frozen again."""

from dataclasses import dataclass, fields, replace
from functools import cache, lru_cache
from itertools import compress
from operator import attrgetter
from typing import Any

from rules.actions import DamageType, Part
from rules.body.charts import sphere
from rules.body.profile import Profile
from rules.body.state import Health, PartHealth
from rules.calendar import MINUTE
from rules.dice import Dice
from rules.figures import Label
from rules.health import Condition, Kind, Outcome, Pool, Result, Roll, Working, Wound
from rules.numbers import show

_CONDITIONS = (Condition.DYING, Condition.UNCONSCIOUS, Condition.BLEEDING, Condition.TIRED)
_stored_of_a_part = attrgetter(*(each.name for each in fields(PartHealth)))
# Most parts are as they were, and a frozen dataclass is slow both to make and to compare with another.
_shared_part_health = lru_cache(maxsize=1024)(PartHealth)


@cache
def _conditions(*holding: bool) -> tuple[Condition, ...]:
    return tuple(compress(_CONDITIONS, holding))


@dataclass(slots=True, eq=False)
class BodyPart:
    name: str
    maximum: int
    part: Part
    bludgeoning: int
    penetrating: int
    meter: int
    bleeding_every: int | None
    minutes_to_roll: int
    first_aid_tries: int
    destroyed: bool

    @property
    def lost(self) -> int:
        return self.bludgeoning + self.penetrating

    @property
    def score(self) -> int:
        return self.maximum - self.bludgeoning - self.penetrating

    def frozen(self) -> PartHealth:
        stored = _shared_part_health(*_stored_of_a_part(self))
        return replace(stored, meter=0) if self.meter and not self.lost else stored


class Patient:
    """A `quiet` one keeps no outcomes, which makes simulations faster."""

    def __init__(
        self, profile: Profile, state: Health, now: int = 0, dice: Dice | None = None, quiet: bool = False
    ) -> None:
        self.profile = profile
        self.now = now
        self.dice = dice or Dice(None)
        self.quiet = quiet
        self.outcomes: list[Outcome] = []
        self.parts = {
            each.part: BodyPart(profile.names[each.part], profile.maxima[each.part], *_stored_of_a_part(each))
            for each in state.parts
        }
        self.body, self.head = self.parts[Part.BODY], self.parts[Part.HEAD]
        self.bleeding = self._parts_that_bleed()
        self.wounds = {wound.number: wound for wound in state.wounds}
        self.wounds_taken = state.wounds_taken
        self.disabilities = state.disabilities
        self.vp_lost = state.vp_lost
        self.under_care = state.under_care
        self.round_ep = state.round_ep
        self.hour_ep = state.hour_ep
        self.held_ep = state.held_ep
        self.pace = state.pace
        self.pace_for = state.pace_for
        self.effort = state.effort
        self.row = state.row
        self.row_for = state.row_for
        self.strained_at = None if state.since_strain is None else now - state.since_strain
        self.unconscious = state.unconscious
        self.may_wake_at = now + state.out_for
        self.up_until = now + state.up_for
        self.dying = state.dying
        self.dead = state.dead

    def start_afresh(self, profile: Profile) -> None:
        """As a new patient with this one's state would be, for far less work."""
        self.profile = profile
        self.outcomes = []
        for key, part in self.parts.items():
            part.name = profile.names[key]
            part.maximum = profile.maxima[key]

    def result(self) -> Result[Health]:
        since_strain = None if self.strained_at is None else self.now - self.strained_at
        state = Health(
            parts=tuple(part.frozen() for part in self.parts.values()),
            wounds=tuple(self.wounds.values()),
            wounds_taken=self.wounds_taken,
            disabilities=self.disabilities,
            vp_lost=self.vp_lost,
            round_ep=self.round_ep,
            hour_ep=self.hour_ep,
            held_ep=self.held_ep,
            pace=self.pace,
            pace_for=self.pace_for,
            row=self.row,
            row_for=self.row_for,
            effort=self.effort,
            since_strain=since_strain if since_strain is not None and since_strain <= MINUTE else None,
            under_care=self.under_care,
            unconscious=self.unconscious,
            out_for=max(0, self.may_wake_at - self.now) if self.unconscious else 0,
            up_for=max(0, self.up_until - self.now),
            dying=self.dying,
            dead=self.dead,
        )
        return Result(state, tuple(self.outcomes))

    @property
    def ep_lost(self) -> int:
        return self.round_ep + self.hour_ep + self.held_ep

    @property
    def ep(self) -> int:
        return self.profile.ep - self.round_ep - self.hour_ep - self.held_ep

    @property
    def vp(self) -> int:
        return max(0, self.profile.vp - self.vp_lost)

    @property
    def tired(self) -> bool:
        return self.profile.ep <= self.round_ep + self.hour_ep + self.held_ep

    @property
    def penalty(self) -> int:
        ep, body, head = self.ep, self.body.score, self.head.score
        return 0 if ep >= 0 and body >= 0 and head >= 0 else min(0, ep) + min(0, body) + min(0, head)

    @property
    def pool(self) -> int:
        return sphere(self.penalty)

    @property
    def pools(self) -> tuple[Pool, ...]:
        profile = self.profile
        return (
            Pool("Body DP", profile.body_dp, self.body.lost),
            Pool("VP", profile.vp, profile.vp - self.vp),
            Pool("EP", profile.ep, self.ep_lost),
        )

    @property
    def conditions(self) -> tuple[Condition, ...]:
        if self.dead:
            return (Condition.DEAD,)
        return _conditions(self.dying, self.unconscious, bool(self.bleeding), self.tired)

    def set_bleeding(self, part: BodyPart, every: int | None) -> None:
        """A part starts or stops only here, so `bleeding` agrees."""
        part.bleeding_every = every
        part.minutes_to_roll = every or 0
        part.first_aid_tries = 0
        self.bleeding = self._parts_that_bleed()

    def _parts_that_bleed(self) -> list[BodyPart]:
        return [part for part in self.parts.values() if part.bleeding_every]

    def wounds_of(self, part: BodyPart) -> list[Wound]:
        return [wound for wound in self.wounds.values() if wound.part == part.part]

    def permanent(self, part: BodyPart) -> int:
        return sum(wound.permanent for wound in self.wounds_of(part))

    def open_wound(
        self, part: BodyPart, points: int, penetrating: int, type: DamageType, cause: str, bled: int = 0
    ) -> int:
        """Gives the new record's number."""
        self.wounds_taken = number = self.wounds_taken + 1
        self.keep(Wound(number, self.now, points, points, cause, part.part, type, bled=bled, penetrating=penetrating))
        return number

    def keep(self, wound: Wound) -> None:
        """A part's losses change only here, with its wounds, so the two agree. A wound with nothing left is closed."""
        part = self.parts[wound.part]
        if before := self.wounds.get(wound.number):
            part.bludgeoning -= before.bludgeoning
            part.penetrating -= before.penetrating
        part.bludgeoning += wound.bludgeoning
        part.penetrating += wound.penetrating
        if wound.left:
            self.wounds[wound.number] = wound
        else:
            del self.wounds[wound.number]

    def outcome(
        self,
        kind: Kind,
        text: str,
        label: Label = Label.BOOK,
        part: BodyPart | None = None,
        wound: int | None = None,
        **more: Any,
    ) -> Outcome:
        where = (part.part, part.score) if part else (None, None)
        return Outcome(self.now, kind, text, label, wound, self.body.score, *where, **more)

    def news_of(self, wound: Wound, kind: Kind, text: str, label: Label = Label.HOUSE) -> Outcome:
        """An outcome of this kind, unless the wound has closed."""
        closed = None if wound.left else wound
        part = self.parts[wound.part]
        return self.outcome(Kind.HEALED if closed else kind, text, label, part, wound.number, closed=closed)

    def tell(
        self,
        kind: Kind,
        text: str,
        label: Label = Label.BOOK,
        part: BodyPart | None = None,
        wound: int | None = None,
        *,
        roll: Roll | None = None,
        begins: Condition | None = None,
        ends: Condition | None = None,
    ) -> None:
        if not self.quiet:
            self.outcomes.append(self.outcome(kind, text, label, part, wound, roll=roll, begins=begins, ends=ends))

    def save(
        self,
        name: str,
        title: str,
        target_terms: Working,
        part: BodyPart | None = None,
        wound: int | None = None,
        *,
        on_d100: bool = False,
        label: Label = Label.BOOK,
    ) -> tuple[int, tuple[int, ...]]:
        """The margin by which it is made, which is below 0 for a failure, and the faces."""
        sides, dice = (100, 1) if on_d100 else (10, 2)
        faces = self.dice.roll(name, sides, dice, title, self.now)
        target = sum(value for _, value in target_terms)
        margin = target - sum(faces)
        if not self.quiet:
            rolled = f"{faces[0]}" if on_d100 else f"{faces[0]} + {faces[1]} = {sum(faces)}"
            verdict = f"fails by {-margin}" if margin < 0 else f"makes it by {margin}" if margin else "just makes it"
            text = f"{title}: needs {show(target)} or less, and {rolled} {verdict}."
            roll = Roll(name, title, sides, faces, target_terms, succeeded=margin >= 0)
            self.tell(Kind.ROLL, text, label, part, wound, roll=roll)
        return margin, faces
