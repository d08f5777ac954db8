"""What a skill, an item or a power does when it is used, typed in once by the table."""

from dataclasses import dataclass
from enum import StrEnum

from rules.actions import DamageType
from rules.numbers import Exact
from rules.play.requests import AtRange, Attack, Avoidance, Limbs, Request, TypedChance, TypedDice


class Reach(StrEnum):
    SELF = "self"
    TARGET = "target"
    AREA = "area"


@dataclass(frozen=True)
class Use:
    """Each number is a formula, and any may be blank. With no chance, it simply works.

    The `cost` is in EP, unless `paid_with` names a counter or an item. There is an effect if there is an `effect_name`;
    `effect` has what it adds, by target. It `lasts` that many of `lasts_unit`, a key of `calendar.UNITS`, or until it
    is ended. With no `limbs`, it needs those that are usual for whatever carries it.
    """

    chance: str = ""
    damage: str = ""
    type: DamageType = DamageType.BLUDGEONING
    penetration: int = 0
    healing: str = ""
    cost: str = ""
    paid_with: str = ""
    effect: tuple[tuple[str, str], ...] = ()
    effect_name: str = ""
    lasts: str = ""
    lasts_unit: str = "rounds"
    reach: Reach = Reach.TARGET
    avoidance: Avoidance | None = None
    limbs: Limbs | None = None

    def __str__(self) -> str:
        chance = f"{self.chance}%" if self.chance.isdecimal() else self.chance
        return roll_in_words(chance, self.damage, self.type, self.penetration)

    @property
    def has_a_result(self) -> bool:
        """For a target."""
        return bool(self.damage or self.healing or self.effect_name)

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
