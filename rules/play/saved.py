"""A roll that a skill or an item carries, typed in once by the table."""

from dataclasses import dataclass

from rules.actions import DamageType
from rules.numbers import Exact
from rules.play.requests import AtRange, Attack, Request, TypedChance, TypedDice


@dataclass(frozen=True)
class SavedRoll:
    """Its chance and damage are formulas. With no chance, the damage is simply rolled."""

    chance: str = ""
    damage: str = ""
    type: DamageType = DamageType.BLUDGEONING
    penetration: int = 0

    def __str__(self) -> str:
        chance = f"{self.chance}%" if self.chance.isdecimal() else self.chance
        return roll_in_words(chance, self.damage, self.type, self.penetration)

    def request(self, title: str, modifier: Exact = 0, metres: Exact = 0, level: int | None = None) -> Request:
        if not self.chance:
            return TypedDice(self.damage, title=title, level=level)
        if self.damage:
            weapon = (self.damage, metres, self.type, self.penetration)
            return Attack(self.chance, *weapon, title=title, level=level, modifier=modifier)
        if metres:
            return AtRange(self.chance, metres, title=title, level=level, modifier=modifier)
        return TypedChance(self.chance, title=title, level=level, modifier=modifier)


def roll_in_words(chance: str, damage: str, type: DamageType, penetration: int) -> str:
    piercing = f"penetration {penetration}" if penetration and damage else ""
    return ", ".join(filter(None, (chance, damage and f"{damage} {type}", piercing)))
