"""What every wound system looks like from outside. The ledger, the sheet and the admin know only this."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Generic, TypeVar

from rules.actions import Action
from rules.dice import Dice
from rules.figures import Label

Profile = TypeVar("Profile")
State = TypeVar("State")


class Refused(ValueError):
    """The rules do not allow this now. The message says why, in words for the GM."""


class Condition(StrEnum):
    """Worst first."""

    DEAD = "dead"
    UNCONSCIOUS = "unconscious"
    INCAPACITATED = "incapacitated"
    OVERLOADED = "overloaded"


class Kind(StrEnum):
    """What an outcome tells of."""

    HURT = "hurt"
    MENDED = "mended"
    HEALED = "healed"
    CONDITION = "condition"
    NOTE = "note"


@dataclass(frozen=True)
class Outcome:
    """One thing that happened, at the clock's instant `at`.

    `text` names no character and repeats no cause, so it is safe for anyone who may see the sheet.
    `wound` is the number of the wound concerned, and `score` the Damage Points left afterwards.
    """

    at: int
    kind: Kind
    text: str
    label: Label = Label.BOOK
    wound: int | None = None
    score: int | None = None


@dataclass(frozen=True)
class Wound:
    """One hit that cost Damage Points and has not yet healed. They are numbered from 1 for each character."""

    number: int
    taken_at: int
    points: int
    left: int
    cause: str = ""


@dataclass(frozen=True)
class Pool:
    name: str
    maximum: int
    lost: int

    @property
    def left(self) -> int:
        return self.maximum - self.lost


@dataclass(frozen=True)
class Result(Generic[State]):
    state: State
    outcomes: tuple[Outcome, ...] = ()


class WoundRules(ABC, Generic[Profile, State]):
    """A profile holds the numbers that these rules need from a character. `state_type()` is an unhurt state.

    A state holds durations and never deadlines, so it stands still for a character who is off the clock,
    and time leaves an unhurt state exactly as it was.
    """

    key: ClassVar[str]
    actions: ClassVar[tuple[type[Action], ...]]
    state_type: type[State]

    @abstractmethod
    def act(self, profile: Profile, state: State, action: Action, now: int, dice: Dice) -> Result[State]:
        """Raises Refused if the action makes no sense now."""

    @abstractmethod
    def pass_time(self, profile: Profile, state: State, now: int, seconds: int, dice: Dice) -> Result[State]: ...

    @abstractmethod
    def conditions(self, profile: Profile, state: State) -> tuple[Condition, ...]: ...

    @abstractmethod
    def pools(self, profile: Profile, state: State) -> tuple[Pool, ...]:
        """The first is the one that a health bar shows."""

    @abstractmethod
    def wounds(self, state: State) -> tuple[Wound, ...]:
        """The open ones, oldest first."""

    @abstractmethod
    def report(self, profile: Profile, state: State) -> dict[str, Any]:
        """The `health` object of `sheet --json`, apart from its conditions."""
