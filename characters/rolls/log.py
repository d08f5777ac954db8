"""What each viewer is shown of a roll."""

from dataclasses import dataclass
from uuid import UUID

from campaign import stored
from campaign.access import Viewer
from characters import access
from characters.models import Character, Roll
from rules.play.offers import Offer
from rules.play.results import Rolled
from rules.shapes import names_among


@dataclass(frozen=True)
class ShownRoll:
    """A roll as one viewer may see it. `targets` are the names of those that they may know of."""

    roll: Roll
    rolled: Rolled
    targets: tuple[str, ...]
    is_for_a_gm: bool

    @classmethod
    def of(cls, roll: Roll, viewer: Viewer) -> "ShownRoll":
        rolled = stored.load(Rolled, roll.result if viewer.is_gm else roll.as_known or roll.result)
        targets = tuple(each["name"] for each in roll.targets if viewer.is_gm or each["seen"])
        return cls(roll, rolled if access.may_read(viewer, roll.character) else bare(rolled), targets, viewer.is_gm)

    @property
    def target_ids(self) -> list[UUID]:
        return [UUID(each["id"]) for each in self.roll.targets if self.is_for_a_gm]

    @property
    def part_name(self) -> str:
        """What its offer is aimed at, as its targets' shapes call that."""
        shapes = Character.objects.filter(pk__in=self.target_ids).values_list("shape", flat=True)
        return names_among(shapes)[self.offer.part] if self.offer and self.offer.part else ""

    @property
    def offer(self) -> Offer | None:
        """With a foe's numbers in it, it is for GMs only."""
        return stored.load(Offer, self.roll.offer) if self.is_for_a_gm and self.roll.offer else None

    @property
    def state(self) -> str:
        """Of its offer. To a player, one that went to a hidden target looks like one that was dismissed."""
        roll = self.roll
        if roll.waits:
            return "waits" if self.is_for_a_gm else "waits for the GM"
        if roll.offer is None:
            return ""
        if not (roll.is_sent and (self.targets or self.is_for_a_gm)):
            return "not applied"
        # Only a log asks, through `history_access.with_corrections`.
        return "corrected since" if getattr(roll, "was_corrected", False) else "applied"


def bare(rolled: Rolled) -> Rolled:
    """What anyone at the table would see: the dice and how it turned out, with none of the sheet's numbers."""
    faces = ", ".join(str(face) for each in rolled.throws for face in each.faces)
    verdict = {None: "", True: " and succeeds", False: " and fails"}[rolled.succeeded]
    told = (
        f"{rolled.title}: rolls {faces or 'nothing'}{verdict}." if faces or verdict else f"{rolled.title}.",
        "" if rolled.damage is None else f"{rolled.damage} damage.",
        "" if rolled.healing is None else f"It heals {rolled.healing}.",
        rolled.effect_name and f"It brings {rolled.effect_name}.",
    )
    return Rolled(rolled.kind, rolled.title, " ".join(filter(None, told)), rolled.throws, succeeded=rolled.succeeded)
