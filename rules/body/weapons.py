"""Presets that fill in a hit's type and penetration."""

from dataclasses import dataclass

from rules.actions import DamageType


@dataclass(frozen=True)
class Weapon:
    name: str
    type: DamageType
    penetration: int


WEAPONS = {
    "fist": Weapon("Fist", DamageType.BLUDGEONING, 0),
    "club": Weapon("Club", DamageType.BLUDGEONING, 0),
    "bow": Weapon("Bow", DamageType.PENETRATING, 1),
    "hand_axe": Weapon("Hand axe", DamageType.PENETRATING, 1),
    "crossbow": Weapon("Crossbow", DamageType.PENETRATING, 2),
    "chopping_axe": Weapon("Chopping axe", DamageType.PENETRATING, 2),
    "longbow": Weapon("Longbow", DamageType.PENETRATING, 3),
    "battle_axe": Weapon("Battle axe", DamageType.PENETRATING, 3),
}
