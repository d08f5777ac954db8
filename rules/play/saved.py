"""A roll that a skill or an item carries, typed in once by the table."""

from dataclasses import dataclass

from rules.actions import DamageType
from rules.numbers import Exact
from rules.play.requests import AtRange, Attack, Request, TypedChance, TypedDice


@dataclass(frozen=True)
class SavedRoll:
    """With no chance, the damage is simply rolled."""

    chance: int | None = None
    damage: str = ""
    type: DamageType = DamageType.BLUDGEONING
    penetration: int = 0

    def __str__(self) -> str:
        chance = "" if self.chance is None else f"{self.chance}%"
        piercing = f"penetration {self.penetration}" if self.penetration and self.damage else ""
        return ", ".join(filter(None, (chance, self.damage and f"{self.damage} {self.type}", piercing)))

    def request(self, title: str, modifier: Exact = 0, metres: Exact = 0) -> Request:
        if self.chance is None:
            return TypedDice(self.damage, title=title)
        if self.damage:
            return Attack(self.chance, self.damage, metres, self.type, self.penetration, title=title, modifier=modifier)
        if metres:
            return AtRange(self.chance, metres, title=title, modifier=modifier)
        return TypedChance(self.chance, title=title, modifier=modifier)
