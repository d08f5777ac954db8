"""The actions that every wound system knows. `do` is an action's name in the ledger and in files."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar


class Part(StrEnum):
    BODY = "body"
    HEAD = "head"
    NECK = "neck"
    LEFT_ARM = "left_arm"
    RIGHT_ARM = "right_arm"
    LEFT_LEG = "left_leg"
    RIGHT_LEG = "right_leg"


class DamageType(StrEnum):
    BLUDGEONING = "bludgeoning"
    PENETRATING = "penetrating"


@dataclass(frozen=True)
class Action:
    do: ClassVar[str]


@dataclass(frozen=True)
class Hit(Action):
    """Rules with one pool read only the damage and the cause."""

    do = "hit"
    damage: int
    cause: str = ""
    type: DamageType = DamageType.BLUDGEONING
    part: Part = Part.BODY
    penetration: int = 0
    surprise: bool = False
    past_vp: bool = False


@dataclass(frozen=True)
class Heal(Action):
    do = "heal"
    points: int
    cause: str = ""
    part: Part = Part.BODY


@dataclass(frozen=True)
class Care(Action):
    do = "care"
    on: bool
