"""What a character owns."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from rules.actions import Part
from rules.play.saved import Use


@dataclass(frozen=True)
class Item:
    """While it is worn, `protection` comes off each hit to a part that it `covers`.

    `containers.packed` works out `within`, the names of the containers around it, from `key` and `inside`.
    """

    name: str
    weight: Fraction
    quantity: int = 1
    carried: bool = True
    encumbrance_factor: Fraction | None = None
    maneuver_factor: int = 100
    worn: bool = False
    protection: int = 0
    covers: tuple[Part, ...] = ()
    roll: Use | None = None
    key: str = field(default="", compare=False)
    inside: str = field(default="", compare=False)
    within: tuple[str, ...] = ()
    text: str = ""

    @cached_property
    def total_weight(self) -> Fraction:
        return self.weight * self.quantity

    @property
    def is_at_hand(self) -> bool:
        return self.carried and self.quantity > 0

    @property
    def name_and_place(self) -> str:
        return f"{self.name}, in {self.within[-1]}" if self.within else self.name

    def protects(self, part: Part) -> bool:
        return self.worn and self.is_at_hand and self.protection > 0 and part in self.covers
