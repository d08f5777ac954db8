"""What every wound system looks like from outside. The ledger, the sheet and the admin know only this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from rules import limits
from rules.actions import Action, DamageType, Hit, Part
from rules.dice import Dice
from rules.figures import Label
from rules.numbers import Exact, show

Profile = TypeVar("Profile")
State = TypeVar("State")
Working = tuple[tuple[str, int], ...]


class Refused(ValueError):
    """The rules do not allow this now. The message says why, in words for the GM."""


def check_range(name: str, number: Exact, low: int, high: int) -> None:
    if not low <= number <= high:
        raise Refused(f"{name} must be from {low:,} to {high:,}.")


def check_amount(name: str, amount: int, lowest: int = 0) -> None:
    check_range(name, amount, lowest, limits.POINTS)


class Condition(StrEnum):
    """Worst first."""

    DEAD = "dead"
    WRECKED = "wrecked"
    DYING = "dying"
    UNCONSCIOUS = "unconscious"
    INCAPACITATED = "incapacitated"
    BLEEDING = "bleeding"
    TIRED = "tired"
    OVERLOADED = "overloaded"


class Kind(StrEnum):
    """What an outcome tells of."""

    HURT = "hurt"
    MENDED = "mended"
    HEALED = "healed"
    CONDITION = "condition"
    NOTE = "note"
    ROLL = "roll"
    INJURED = "injured"
    INJURY_MENDED = "injury_mended"
    FATIGUE = "fatigue"
    ADDED = "added"
    AMENDED = "amended"
    STRUCK = "struck"


class Severity(StrEnum):
    """Mildest first."""

    WOUND = "wound"
    INJURY = "injury"
    PERMANENT = "permanent"
    DEADLY = "deadly"


@dataclass(frozen=True)
class Roll:
    """`target_terms` add up to the target, and the faces and `bonus_terms` to the result.

    A roll for a percentage has no target, and neither succeeds nor fails.
    """

    name: str
    title: str
    sides: int
    faces: tuple[int, ...]
    target_terms: Working = ()
    bonus_terms: Working = ()
    succeeded: bool | None = None

    @property
    def target(self) -> int | None:
        return sum(value for _, value in self.target_terms) if self.target_terms else None

    @property
    def result(self) -> int:
        return sum(self.faces) + sum(value for _, value in self.bonus_terms)

    @property
    def working(self) -> str:
        return ", ".join(f"{name} {show(value, signed=True)}" for name, value in self.target_terms if value)


@dataclass(frozen=True)
class Wound:
    """One hit that cost Damage Points and has not yet healed. They are numbered from 1 for each character.

    `points` is all that it has cost, of which `bled` was lost as blood. What remains nests:
    deadly ≤ permanent ≤ injury ≤ left ≤ points. `severity` is what it was at its worst.
    Of what is left, `penetrating` points are of that type and the rest bludgeoning, where the rules tell them apart.
    """

    number: int
    taken_at: int
    points: int
    left: int
    cause: str = ""
    part: Part = Part.BODY
    type: DamageType = DamageType.BLUDGEONING
    injury: int = 0
    permanent: int = 0
    deadly: int = 0
    severity: Severity = Severity.WOUND
    bled: int = 0
    penetrating: int = 0

    @property
    def bludgeoning(self) -> int:
        return self.left - self.penetrating

    @property
    def severity_now(self) -> Severity:
        if self.deadly:
            return Severity.DEADLY
        if self.permanent:
            return Severity.PERMANENT
        return Severity.INJURY if self.injury else Severity.WOUND


@dataclass(frozen=True)
class Outcome:
    """One thing that happened, at the clock's instant `at`.

    `text` names no character and repeats no cause, so it is safe for anyone who may see the sheet.
    `wound` is the number of the wound concerned, and `score` the Damage Points left afterwards: the Body's,
    where there are parts. `begins` and `ends` name a condition that changed. `closed` is the last reading of a
    wound that has healed, since one that opens and closes within a pass is in no state.
    """

    at: int
    kind: Kind
    text: str
    label: Label = Label.BOOK
    wound: int | None = None
    score: int | None = None
    part: Part | None = None
    part_score: int | None = None
    roll: Roll | None = None
    begins: Condition | None = None
    ends: Condition | None = None
    closed: Wound | None = None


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


@dataclass(frozen=True)
class HitOdds:
    """The chances, from 0 to 1, that a hit brings each of these about. `dying` counts death too."""

    injury: Fraction
    knockout: Fraction
    dying: Fraction


class Thresholds(Protocol):
    """Where one pool alone decides a character's condition, which paper can then mark along it."""

    @property
    def dead_at(self) -> int: ...

    def condition(self, damage_taken: int) -> Condition | None: ...


class Passage(ABC, Generic[State]):
    """Time passing for one character, a turn at a time, so that a party can move in step."""

    @abstractmethod
    def next_turn(self, end: int) -> int:
        """An instant after the present and no later than `end`, before which no die is rolled and nobody falls."""

    @abstractmethod
    def advance(self, to: int) -> None: ...

    @abstractmethod
    def act(self, action: Action) -> None:
        """As `WoundRules.act` does, at the present instant, but without the cost of a new state."""

    @abstractmethod
    def penalty(self) -> int: ...

    @abstractmethod
    def pools(self) -> tuple[Pool, ...]: ...

    @abstractmethod
    def wounds(self) -> tuple[Wound, ...]: ...

    @abstractmethod
    def conditions(self) -> tuple[Condition, ...]: ...

    @abstractmethod
    def outcomes(self) -> tuple[Outcome, ...]: ...

    @abstractmethod
    def result(self) -> Result[State]: ...

    @abstractmethod
    def under(self, profile: Any) -> "Passage[State]":
        """The one that goes on from the present with other numbers, and no outcomes yet. This one is then spent."""


class WoundRules(ABC, Generic[Profile, State]):
    """A profile holds the numbers that these rules need from a character. `state_type()` is an unhurt state.

    A state holds durations and never deadlines, so it stands still for a character who is off the clock,
    and time leaves an unhurt state exactly as it was.
    """

    key: ClassVar[str]
    actions: ClassVar[tuple[type[Action], ...]]
    state_type: type[State]
    # The ledger stores profiles: a frozen dataclass of numbers, or one number. A file must keep to the bounds.
    profile_type: ClassVar[type] = int
    profile_bounds: ClassVar[Mapping[str, tuple[int, int]]] = {}
    # The lowest and highest that a file may give for a number in the state.
    state_bounds: ClassVar[Mapping[str, tuple[int, int]]] = {}
    # Whether a hit lands on a part of the body. Such rules keep the Body Eclectic's state, and others a `Damage`.
    has_parts: ClassVar[bool] = False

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

    def passage(self, profile: Profile, state: State, now: int, dice: Dice, quiet: bool = False) -> Passage[State]:
        """Rules in which time rolls dice or does harm supply their own. A `quiet` one may leave out its outcomes."""
        return _CalmPassage(self, profile, state, now, dice)

    def penalty(self, profile: Profile, state: State) -> int:
        """What wounds and fatigue add to every d100 chance: 0 or less."""
        return 0

    def hurt_limbs(self, profile: Profile, state: State) -> Mapping[Part, int | None]:
        """The score of each limb that is below 0, or None for one that is useless."""
        return {}

    def odds(self, profile: Profile, state: State, hit: Hit) -> HitOdds:
        """Raises Refused where the hit would. Rules in which a hit rolls dice supply their own."""
        before = set(self.conditions(profile, state))
        after = set(self.conditions(profile, self.act(profile, state, hit, 0, Dice(None)).state))
        out = {Condition.UNCONSCIOUS, Condition.DEAD}
        knockout = bool(after & out) and not before & out
        return HitOdds(Fraction(0), Fraction(knockout), Fraction(Condition.DEAD in after - before))

    def thresholds(self, profile: Profile) -> Thresholds | None:
        return None

    def steadying(self, profile: Profile, state: State) -> Action | None:
        """What must be done before any healing can start, if anything."""
        return None

    def is_kept_awake(self, state: State) -> bool:
        return False

    def sleeps_through(self, state: State, seconds: int) -> bool:
        """Whether a sleep that has begun reaches its eighth hour in this time."""
        return False

    def rested(self, state: State) -> State:
        """The same wounds with no fatigue, which has no bearing on how they heal."""
        return state


class _CalmPassage(Passage[State]):
    def __init__(self, rules: WoundRules[Any, State], profile: Any, state: State, now: int, dice: Dice) -> None:
        self._rules = rules
        self._profile = profile
        self._now = now
        self._dice = dice
        self._so_far = Result(state)

    def next_turn(self, end: int) -> int:
        return end

    def advance(self, to: int) -> None:
        passed = self._rules.pass_time(self._profile, self._so_far.state, self._now, to - self._now, self._dice)
        self._now = to
        self._so_far = Result(passed.state, self._so_far.outcomes + passed.outcomes)

    def act(self, action: Action) -> None:
        done = self._rules.act(self._profile, self._so_far.state, action, self._now, self._dice)
        self._so_far = Result(done.state, self._so_far.outcomes + done.outcomes)

    def penalty(self) -> int:
        return self._rules.penalty(self._profile, self._so_far.state)

    def pools(self) -> tuple[Pool, ...]:
        return self._rules.pools(self._profile, self._so_far.state)

    def wounds(self) -> tuple[Wound, ...]:
        return self._rules.wounds(self._so_far.state)

    def conditions(self) -> tuple[Condition, ...]:
        return self._rules.conditions(self._profile, self._so_far.state)

    def outcomes(self) -> tuple[Outcome, ...]:
        return self._so_far.outcomes

    def result(self) -> Result[State]:
        return self._so_far

    def under(self, profile: Any) -> Passage[State]:
        return _CalmPassage(self._rules, profile, self._so_far.state, self._now, self._dice)
