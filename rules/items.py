"""What a character owns."""

from dataclasses import dataclass
from fractions import Fraction

from rules.actions import Part
from rules.play.saved import SavedRoll


@dataclass(frozen=True)
class Item:
    """While it is worn, `protection` comes off each hit to a part that it `covers`."""

    name: str
    weight: Fraction
    quantity: int = 1
    carried: bool = True
    encumbrance_factor: Fraction | None = None
    maneuver_factor: int = 100
    worn: bool = False
    protection: int = 0
    covers: tuple[Part, ...] = ()
    roll: SavedRoll | None = None

    @property
    def total_weight(self) -> Fraction:
        return self.weight * self.quantity

    def protects(self, part: Part) -> bool:
        return self.worn and self.carried and self.quantity > 0 and self.protection > 0 and part in self.covers
