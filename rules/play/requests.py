"""The rolls that can be asked for. `kind` is a request's name in forms and in the log."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from rules.actions import DamageType
from rules.formulas.renaming import bracketed
from rules.numbers import Exact


class Avoidance(StrEnum):
    AREA = "area"
    POINT = "point"
    NECROMANTIC = "necromantic"
    DOMINATION = "domination"
    DECEPTION = "deception"


class Reaction(StrEnum):
    INITIAL = "initial"
    FRIENDSHIP = "friendship"
    DISCIPLE = "disciple"


class Light(StrEnum):
    DAY = "day"
    DUSK = "dusk"
    STARS = "stars"
    NIGHT = "night"

    @property
    def label(self) -> str:
        return {"day": "Daylight", "dusk": "Dusk or moon", "stars": "Starlight", "night": "Full night"}[self]


@dataclass(frozen=True, kw_only=True)
class Request:
    """A `title`, such as "Sword", takes the place of the usual one.

    A chance given as text is a formula, as dice always are. `level` is that of the skill whose formulas they are.
    """

    kind: ClassVar[str]
    title: str = ""
    level: int | None = None


@dataclass(frozen=True, kw_only=True)
class Check(Request):
    """A d100 roll against a chance. `modifier` is whatever the table adds to it, such as a hurt limb's penalty."""

    modifier: Exact = 0


@dataclass(frozen=True, kw_only=True)
class Looking(Check):
    """`skilled` is whether the character has a skill in this environment."""

    skilled: bool = True
    metres: Exact = 0
    light: Light = Light.DAY
    woods: bool = False


@dataclass(frozen=True)
class Avoid(Check):
    """With no base damage, the attack is all or nothing."""

    kind = "avoid"
    against: Avoidance
    base_damage: int | None = None


@dataclass(frozen=True)
class Perceive(Looking):
    """The difficulty runs from 1, the hardest, to 10."""

    kind = "perceive"
    difficulty: int


@dataclass(frozen=True)
class SpotSneak(Looking):
    """The roll that failed and the skill, in percent, are those of whoever is hiding."""

    kind = "spot_sneak"
    sneak_roll: int
    sneak_skill: Exact


@dataclass(frozen=True)
class AtRange(Check):
    kind = "range"
    chance: Exact | str
    metres: Exact


@dataclass(frozen=True)
class Maneuver(Check):
    kind = "maneuver"
    chance: Exact


@dataclass(frozen=True)
class React(Check):
    kind = "react"
    reaction: Reaction


@dataclass(frozen=True)
class TypedChance(Check):
    kind = "chance"
    chance: Exact | str


@dataclass(frozen=True)
class Attack(Check):
    """`damage` is dice as typed. The type and penetration are only handed on, for the hit that may follow."""

    kind = "attack"
    chance: Exact | str
    damage: str
    metres: Exact = 0
    type: DamageType = DamageType.BLUDGEONING
    penetration: int = 0


@dataclass(frozen=True)
class ReactionTime(Request):
    kind = "reaction_time"


@dataclass(frozen=True)
class TypedDice(Request):
    kind = "dice"
    dice: str


def house_check(figure_name: str, modifier: Exact = 0) -> TypedChance:
    return TypedChance(bracketed(figure_name), title=figure_name, modifier=modifier)


IN_ANY_GAME: tuple[type[Request], ...] = (Attack, TypedChance, TypedDice)
IN_ENERGION: tuple[type[Request], ...] = (
    Avoid,
    Perceive,
    SpotSneak,
    ReactionTime,
    AtRange,
    Maneuver,
    React,
    *IN_ANY_GAME,
)
