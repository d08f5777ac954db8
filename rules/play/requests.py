"""The rolls that can be asked for. `kind` is a request's name in forms and in the log."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar

from rules.actions import DamageType, Part
from rules.formulas.renaming import bracketed
from rules.numbers import Exact
from rules.play.scene import Light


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


class Limbs(StrEnum):
    """Those that an action needs. The weapon arm is the right one, or the left while the right is useless."""

    NONE = "none"
    WEAPON_ARM = "weapon_arm"
    LEFT_ARM = "left_arm"
    BOTH_ARMS = "both_arms"
    LEGS = "legs"
    ALL = "all"

    @property
    def label(self) -> str:
        return "Arms and legs" if self is Limbs.ALL else self.replace("_", " ").capitalize()

    @property
    def parts(self) -> tuple[Part, ...]:
        return _PARTS.get(self, ())


_ARMS = (Part.LEFT_ARM, Part.RIGHT_ARM)
_LEGS = (Part.LEFT_LEG, Part.RIGHT_LEG)
_PARTS = {
    Limbs.WEAPON_ARM: (Part.RIGHT_ARM,),
    Limbs.LEFT_ARM: (Part.LEFT_ARM,),
    Limbs.BOTH_ARMS: _ARMS,
    Limbs.LEGS: _LEGS,
    Limbs.ALL: (*_ARMS, *_LEGS),
}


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
    """A d100 roll against a chance. `modifier` is whatever the table adds to it."""

    modifier: Exact = 0
    limbs: Limbs = Limbs.NONE


@dataclass(frozen=True, kw_only=True)
class Looking(Check):
    """`skilled` is whether the character has a skill in this environment. Whatever is None follows from the scene."""

    skilled: bool | None = None
    metres: Exact = 0
    light: Light | None = None
    woods: bool | None = None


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
    limbs: Limbs = field(default=Limbs.WEAPON_ARM, kw_only=True)


@dataclass(frozen=True)
class Maneuver(Check):
    kind = "maneuver"
    chance: Exact
    limbs: Limbs = field(default=Limbs.LEGS, kw_only=True)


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
    limbs: Limbs = field(default=Limbs.WEAPON_ARM, kw_only=True)


@dataclass(frozen=True)
class Save(Request):
    """A saving throw on 2d10, at or under `target`, which is a formula. `bonus_pool` is added to that of wounds."""

    kind = "save"
    target: str
    bonus_pool: int = 0


@dataclass(frozen=True)
class ReactionTime(Request):
    kind = "reaction_time"


@dataclass(frozen=True)
class TypedDice(Request):
    kind = "dice"
    dice: str
    is_damage: bool = False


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
