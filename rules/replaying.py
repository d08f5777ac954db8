"""Playing again what one step held for one character, under any wound rules."""

from collections import defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.actions import Action, Armour, Care, Part
from rules.body.actions import SetPace
from rules.dice import Dice
from rules.figures import Label
from rules.health import Kind, Outcome, Refused, Result, WoundRules
from rules.passing import Course, pass_alone

# Each part that is protected, with the name and the points of the piece.
Worn = tuple[tuple[Part, str, int], ...]
# In place of a name, for what secret effects stop. That comes off the damage before the rules are given a hit.
IN_SECRET = ""
# The faces of each roll, in order, by its title.
Rolls = Mapping[str, Sequence[tuple[int, ...]]]


@dataclass(frozen=True)
class Move:
    """An action as the wound rules were given it, `after` so many seconds of its step.

    An order is given to the whole party as time begins, so it may be needless or refused. A hit keeps what was
    `worn` on every part, if that is known. `place` tells the moves of a step apart while they are corrected.
    """

    action: Action
    profile: Any
    after: int = 0
    is_order: bool = False
    worn: Worn | None = None
    past_armour: bool = False
    place: int = -1


@dataclass(frozen=True)
class Script:
    """One character's part in a step. With no `course` they were off the clock."""

    start: int
    end: int
    moves: tuple[Move, ...] = ()
    course: Course[Any] | None = None


@dataclass(frozen=True)
class MoveResult:
    """What came of one move."""

    before: Any
    result: Result[Any]
    refusal: str = ""

    @property
    def did_something(self) -> bool:
        return bool(self.result.state != self.before)


@dataclass
class Played:
    """`attempts` go by each move's place. `opened` has each new wound's number, by what caused it."""

    before: Any
    state: Any
    outcomes: list[Outcome] = field(default_factory=list)
    attempts: dict[int, MoveResult] = field(default_factory=dict)
    opened: dict[Hashable, int] = field(default_factory=dict)

    def take(self, result: Result[Any], place: int | None = None) -> None:
        for outcome in reversed(result.outcomes):
            if outcome.wound and outcome.wound > self.state.wounds_taken:
                self.opened[(outcome.at, outcome.part) if place is None else place] = outcome.wound
        self.state = result.state
        self.outcomes += result.outcomes


class NotedDice(Dice):
    """Only the faces that were recorded. It notes which roll each was for."""

    def __init__(self, recorded: Mapping[str, Sequence[int]]) -> None:
        super().__init__(None, recorded)
        self.rolls: defaultdict[str, list[tuple[int, ...]]] = defaultdict(list)

    def roll(self, name: str, sides: int, count: int = 1, title: str = "", at: int | None = None) -> tuple[int, ...]:
        faces = super().roll(name, sides, count, title, at)
        self.rolls[title or name].append(faces)
        return faces


class SameDice(Dice):
    """The faces that a roll of the same title had, in their order, and `new` dice for any other roll.

    `moved` names the part that a hit was taken from, and the one that it went to. Its rolls go with it.
    """

    def __init__(self, rolls: Rolls, new: Dice, moved: tuple[str, str] | None = None) -> None:
        super().__init__(None)
        self._rolls = {title: deque(faces) for title, faces in rolls.items()}
        self._new = new
        self.new_rolls: list[tuple[str, tuple[int, ...]]] = []
        if moved:
            for title in rolls:
                self._rolls.setdefault(title.replace(*moved), self._rolls[title])

    def roll(self, name: str, sides: int, count: int = 1, title: str = "", at: int | None = None) -> tuple[int, ...]:
        same = self._rolls.get(title or name)
        if same:
            faces = same.popleft()
        else:
            faces = self._new.roll(name, sides, count, title, at)
            self.new_rolls.append((title or name, faces))
        self.used.setdefault(name, []).extend(faces)
        return faces


def play(rules: WoundRules[Any, Any], script: Script, state: Any, dice: Dice) -> Played:
    """A move that the rules refuse is passed over."""
    played = Played(state, state)
    now = script.start

    def pass_to(end: int) -> int:
        if script.course and end > now and not is_at_rest(rules, played.state):
            played.take(pass_alone(rules, script.course, played.state, now, end - now, dice))
        return end

    for move in script.moves:
        now = pass_to(script.start + move.after)
        attempt = _attempt(rules, move, played.state, now, dice)
        played.attempts[move.place] = attempt
        played.take(attempt.result, move.place)
    pass_to(script.end)
    return played


def is_at_rest(rules: WoundRules[Any, Any], state: Any) -> bool:
    """Whether time would leave them exactly as they are."""
    return not state.wounds and bool(state == rules.state_type(wounds_taken=state.wounds_taken))


def is_needless(order: Action, state: Any) -> bool:
    """Setting the same row again would end it, and free the EP that it holds."""
    if isinstance(order, SetPace):
        return bool((state.pace, state.row) == (order.pace, order.row))
    return isinstance(order, Care) and state.under_care == order.on


def armour_on(worn: Worn, part: Part) -> Armour:
    return tuple((name, points) for covered, name, points in worn if covered == part and name != IN_SECRET)


def stopped_in_secret(worn: Worn, part: Part) -> int:
    return sum(points for covered, name, points in worn if (covered, name) == (part, IN_SECRET))


def _attempt(rules: WoundRules[Any, Any], move: Move, state: Any, now: int, dice: Dice) -> MoveResult:
    if move.is_order and is_needless(move.action, state):
        return MoveResult(state, Result(state))
    try:
        return MoveResult(state, rules.act(move.profile, state, move.action, now, dice))
    except Refused as refusal:
        told = () if move.is_order else (Outcome(now, Kind.NOTE, f"It could not be done. {refusal}", Label.HOUSE),)
        return MoveResult(state, Result(state, told), str(refusal))
