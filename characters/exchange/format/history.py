"""The ledger and the log of changes in a file, and whether one character's entries make a single story."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from campaign import stored
from characters.exchange.format.recordings import Asked, Move
from characters.exchange.format.schema_from_dataclass import mirror, several
from characters.exchange.format.states import STATES, WoundRecord, check_dates, state_under
from characters.exchange.format.values import (
    Instant,
    Line,
    LongText,
    RealTime,
    Record,
    Tally,
    Verbatim,
    at_most,
    one_of,
)
from characters.models.ledger import CHANGE_RULES, WOUND_RULES
from rules import limits
from rules.health import Condition, Kind, Outcome

Outcomes: Any = several(mirror(Outcome, closed=WoundRecord | None))


class Signed(Record):
    by_name: Line
    at: RealTime


class SheetChange(Signed):
    clock: Instant
    what: Verbatim
    before: Verbatim = ""
    after: Verbatim = ""
    is_prose: bool = False
    secret: bool = False


class StepFields(Signed):
    do: Annotated[str, Field(pattern="^[a-z_]{1,20}$")]
    clock_before: Instant
    clock_after: Instant
    remark: LongText = ""


class EntryFields(Record):
    rules: Annotated[str, one_of(STATES)]
    action: dict[Line, Asked] = {}
    moves: Annotated[list[Move], at_most(limits.EVENTS)] | None = None
    dice: dict[Line, Annotated[list[Tally], at_most(10**7)]] = {}
    outcomes: Outcomes = ()
    state: Annotated[Any, state_under(lambda read: read.get("rules"))]
    seen_as: Annotated[str, one_of(("", "well", "hurt", *(each.value for each in Condition)))] = ""

    @model_validator(mode="after")
    def _outcomes_suit_the_rules(self) -> Self:
        for index, outcome in enumerate(self.outcomes):
            if outcome.part and not WOUND_RULES[self.rules].has_parts:
                raise ValueError(f"outcomes[{index}].part: these wound rules have no parts")
            if outcome.closed and outcome.closed.left:
                raise ValueError(f"outcomes[{index}].closed.left: a wound that has closed has 0 left")
        for move in self.moves or ():
            move.checked(self.rules)
        return self

    def entry_columns(self) -> dict[str, Any]:
        outcomes = [stored.dump(each) for each in self.outcomes]
        state = stored.dump(self.state)
        as_they_are = {"rules": self.rules, "action": self.action, "dice": self.dice, "seen_as": self.seen_as}
        moves = None if self.moves is None else [move.checked(self.rules) for move in self.moves]
        return as_they_are | {"outcomes": outcomes, "state": state, "moves": moves}


class Happening(EntryFields, StepFields):
    """One step, as it touched this character. `undoes` is a place in the same list, counted from 0."""

    undoes: Tally | None = None


@dataclass(frozen=True, slots=True)
class Span:
    """What has to be remembered of a step. `key` is its place or its number, and rises."""

    key: int
    do: str
    before: int
    after: int
    is_undo: bool

    @classmethod
    def of(cls, key: int, step: StepFields, is_undo: bool) -> "Span":
        if is_undo != (step.do == "undo"):
            raise ValueError("undoes: a step has this if its do is undo, and not otherwise")
        if step.clock_after < step.clock_before and not is_undo:
            raise ValueError("clock_after: only an undo puts the clock back")
        return cls(key, step.do, step.clock_before, step.clock_after, is_undo)


@dataclass
class Story:
    """Undo, the Injury rows and the chart all lean on what this checks. Each method raises ValueError."""

    last: EntryFields | None = None
    spans: list[Span] = field(default_factory=list)

    def add(self, step: Span, entry: EntryFields) -> None:
        check_dates(entry.state, step.after, "state")
        times = [step.before, *(each.at for each in entry.outcomes if each.score is not None or each.part), step.after]
        if times[2:] and times != sorted(times):
            raise ValueError("outcomes: they must be in order of time, from clock_before to clock_after")
        offsets = [0, *(move.after for move in entry.moves or ()), max(0, step.after - step.before)]
        if offsets != sorted(offsets):
            raise ValueError("moves: they must be in order of time, and none after the step's end")
        if self.last:
            self._check_it_follows(self.last, step, entry)
        self.last = entry
        self.spans.append(step)

    def end(self, undone: Container[int], clock: int, rules: str) -> None:
        if self.last is None:
            return
        if self.last.rules != rules:
            raise ValueError(f"the last entry is under the wound rules {self.last.rules}, and must be under {rules}")
        check_dates(self.last.state, clock, "the last state")
        standing = (each for each in self.spans if not each.is_undo and each.key not in undone)
        times = [*(at for each in standing for at in (each.before, each.after)), clock]
        if times != sorted(times):
            raise ValueError("steps that were not undone must be in order of time, and none later than the clock")

    def _check_it_follows(self, last: EntryFields, step: Span, entry: EntryFields) -> None:
        if step.key <= self.spans[-1].key:
            raise ValueError("step: a character has one entry for a step, in the order of the steps")
        if entry.rules != last.rules and step.do != CHANGE_RULES:
            raise ValueError(f"rules: only a step whose do is {CHANGE_RULES} changes the wound rules")
        if entry.state.wounds_taken < last.state.wounds_taken and not step.is_undo:
            raise ValueError("state.wounds_taken: only an undo lowers this")
        accounted_for = {wound.number for wound in entry.state.wounds}
        accounted_for |= {each.closed.number for each in entry.outcomes if each.closed}
        accounted_for |= {each.wound for each in entry.outcomes if each.kind is Kind.STRUCK}
        for wound in last.state.wounds:
            if wound.number not in accounted_for and wound.number <= entry.state.wounds_taken:
                raise ValueError(f"state.wounds: wound {wound.number} is gone, and no outcome says that it closed")


def check_history(history: list[Happening], clock: int, rules: str) -> None:
    story = Story()
    undone = set()
    for index, each in enumerate(history):
        try:
            if each.undoes is not None:
                if each.undoes >= index or each.undoes in undone or history[each.undoes].undoes is not None:
                    raise ValueError("undoes: this must be an earlier step that still stands")
                undone.add(each.undoes)
            story.add(Span.of(index, each, each.undoes is not None), each)
        except ValueError as error:
            raise ValueError(f"history[{index}].{error}") from error
    try:
        story.end(undone, clock, rules)
    except ValueError as error:
        raise ValueError(f"history: {error}") from error
