"""What each viewer is shown of a roll."""

from dataclasses import dataclass

from campaign import stored
from campaign.access import Viewer
from characters import access
from characters.models import Roll
from rules.play.results import Rolled


@dataclass(frozen=True)
class ShownRoll:
    """A roll as one viewer may see it."""

    roll: Roll
    rolled: Rolled

    @classmethod
    def of(cls, roll: Roll, viewer: Viewer) -> "ShownRoll":
        rolled = stored.load(Rolled, roll.result if viewer.is_gm else roll.as_known or roll.result)
        return cls(roll, rolled if access.may_read(viewer, roll.character) else bare(rolled))


def bare(rolled: Rolled) -> Rolled:
    """What anyone at the table would see: the dice and how it turned out, with none of the sheet's numbers."""
    faces = ", ".join(str(face) for each in rolled.throws for face in each.faces)
    verdict = {None: "", True: " and succeeds", False: " and fails"}[rolled.succeeded]
    damage = "" if rolled.damage is None else f" {rolled.damage} damage."
    sentence = f"{rolled.title}: rolls {faces or 'nothing'}{verdict}.{damage}"
    return Rolled(rolled.kind, rolled.title, sentence, rolled.throws, succeeded=rolled.succeeded)
