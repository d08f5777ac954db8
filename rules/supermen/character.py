"""A Men & Supermen character, and rolling their abilities."""

from dataclasses import dataclass, field
from fractions import Fraction

from rules.body.profile import Overrides
from rules.dice import Dice
from rules.effects import Effects
from rules.items import Item
from rules.shapes import Shape
from rules.skills import Skill

ABILITY_NAMES = {
    "strength": "Strength",
    "agility": "Agility",
    "constitution": "Constitution",
    "learning": "Learning",
    "newoen": "Newoen",
    "active_charisma": "Active Charisma",
    "willpower": "Willpower",
    "build": "Build",
    "height": "Height",
}
# How many d6 each ability takes. The others are always typed in.
ROLLED = {"strength": 3, "agility": 3, "constitution": 3, "learning": 3, "newoen": 4, "active_charisma": 3}


@dataclass(frozen=True)
class Abilities:
    """Height is in metres."""

    strength: int
    agility: int
    constitution: int
    learning: int
    newoen: int
    active_charisma: int
    willpower: int
    build: int
    height: Fraction


@dataclass(frozen=True)
class Character:
    """No figure reads the skills or the items."""

    abilities: Abilities
    special: bool = True
    overrides: Overrides = field(default_factory=Overrides)
    effects: Effects = ()
    skills: tuple[Skill, ...] = ()
    items: tuple[Item, ...] = ()
    shape: Shape = Shape.PERSON


def roll_abilities(dice: Dice) -> dict[str, int]:
    return {key: sum(dice.roll(key, 6, count, ABILITY_NAMES[key])) for key, count in ROLLED.items()}
