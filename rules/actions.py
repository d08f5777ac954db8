"""The actions that every wound system knows. `do` is an action's name in the ledger and in files."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import ClassVar

# The name and the points of each piece.
Armour = tuple[tuple[str, int], ...]


class Part(StrEnum):
    BODY = "body"
    HEAD = "head"
    NECK = "neck"
    LEFT_ARM = "left_arm"
    RIGHT_ARM = "right_arm"
    LEFT_LEG = "left_leg"
    RIGHT_LEG = "right_leg"

    @cached_property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()

    @cached_property
    def vital(self) -> bool:
        return self in ("body", "head", "neck")


class DamageType(StrEnum):
    BLUDGEONING = "bludgeoning"
    PENETRATING = "penetrating"


@dataclass(frozen=True)
class Action:
    do: ClassVar[str]


@dataclass(frozen=True)
class Hit(Action):
    """Rules with one pool read only the damage, the armour and the cause."""

    do = "hit"
    damage: int
    cause: str = ""
    type: DamageType = DamageType.BLUDGEONING
    part: Part = Part.BODY
    penetration: int = 0
    surprise: bool = False
    past_vp: bool = False
    armour: Armour = ()


@dataclass(frozen=True)
class Heal(Action):
    """With no part, the points go to those that most need them."""

    do = "heal"
    points: int
    cause: str = ""
    part: Part | None = Part.BODY


@dataclass(frozen=True)
class Care(Action):
    do = "care"
    on: bool


@dataclass(frozen=True)
class AddWound(Action):
    """A wound from before, written in without dice. `points` are those still lost, and it is dated now by default."""

    do = "add_wound"
    points: int
    taken_at: int | None = None
    cause: str = ""
    type: DamageType = DamageType.BLUDGEONING
    part: Part = Part.BODY
    injury: int = 0
    permanent: int = 0
    deadly: int = 0


@dataclass(frozen=True)
class AmendWound(Action):
    """Only old entries have this and `StrikeWound`. `points` are those still lost, and what is None stays as it is."""

    do = "amend_wound"
    number: int
    points: int | None = None
    taken_at: int | None = None
    cause: str | None = None
    injury: int | None = None
    permanent: int | None = None
    deadly: int | None = None


@dataclass(frozen=True)
class StrikeWound(Action):
    do = "strike_wound"
    number: int
