"""One character's history from a step on, played twice: as it is on record, and with that step changed."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import F, Max, Q, QuerySet

from campaign import stored
from campaign.refusals import Refused
from characters.corrections.doubts import Doubts
from characters.history_access import STANDS
from characters.ledger import past
from characters.ledger.moves import dump_moves, marked
from characters.ledger.rewriting import Rewrite
from characters.ledger.step_builder import Pending
from characters.models import Entry, Step
from characters.models.ledger import CHANGE_RULES, HITS
from characters.models.past import WHOLE_ROW
from characters.roster.switches import SWITCHES
from rules.actions import AmendWound, StrikeWound
from rules.dice import Dice, DiceNeeded
from rules.health import Condition, Kind, Outcome
from rules.replaying import Move, Played, Rolls, SameDice, Script, is_at_rest, play

_OFF_AND_ON = [*(each.done for each in SWITCHES.values() if each.field in ("retired", "parked")), "Off the clock"]
_OF_SIGHT = ("hidden", "approved", "is_npc", "followed")


@dataclass(frozen=True)
class RevisedStep:
    """The step's `moves` as they should have been, of which `changed` is new, and the entry's `action` to go with them.

    `rolls` come with a hit from its former target. `moved` names the part that it was taken from, and its new one.
    """

    moves: tuple[Move, ...]
    action: dict[str, Any]
    changed: Move | None = None
    rolls: Rolls | None = None
    moved: tuple[str, str] | None = None


class History:
    """What is on record of a character."""

    def __init__(self, pending: Pending) -> None:
        self.pending = pending
        self.character = pending.character
        self.numbers = past.Numbers(self.character, pending.sheet)
        self.date: Callable[[int], str] = self.character.campaign.calendar.show
        imported = self.character.entries.filter(step__imported=True)
        self.arrived_after = imported.aggregate(last=Max("step__number"))["last"] or 0

    @cached_property
    def begins(self) -> int:
        first = past.standing(self.character).values_list("step__clock_before", flat=True).first()
        return self.numbers.recorded_since if first is None else min(first, self.numbers.recorded_since)

    def passes(self) -> QuerySet[Step]:
        """The campaign's own, since they came to it."""
        steps = self.character.campaign.steps.standing().filter(clock_after__gt=F("clock_before"))
        return steps.filter(number__gt=self.arrived_after).order_by("number")

    def pass_through(self, at: int) -> Step:
        own = past.standing(self.character).filter(step__clock_before__lte=at, step__clock_after__gt=at).first()
        step = own.step if own else self.passes().filter(clock_before__lte=at, clock_after__gt=at).first()
        if step is None:
            raise self.untold(at)
        return step

    def was_seen(self, step: Step, entry: Entry | None) -> bool:
        """Whether the party could see them then. Before their sheet's record, only the old `entry` can tell."""
        then = copy(self.character)
        for column, value, at in self._changes_of_sight:
            if at <= step.at:
                break
            if column == WHOLE_ROW:
                return bool(entry and entry.seen_as)
            setattr(then, column, value)
        return then.in_the_party and then.in_plain_sight

    @cached_property
    def _changes_of_sight(self) -> list[tuple[str, Any, datetime]]:
        """Newest first, with the beginnings of the record."""
        former = self.character.campaign.former_values
        own = former.filter(character=self.character, kind="character", column__in=(WHOLE_ROW, *_OF_SIGHT))
        shared = former.filter(character=None, kind="campaign", column=WHOLE_ROW)
        return [(each.column, each.value, each.at) for each in own.union(shared).order_by("-id")]

    def untold(self, at: int) -> Refused:
        return Refused(
            f"{self.character} came in a file, which has no step for the time after {self.date(at)}. "
            "So that time cannot be played again."
        )


class Replay:
    """`first` is the step as it was played. Nothing is worked out beyond it until `run`."""

    def __init__(self, history: History, step: Step) -> None:
        self.history = history
        self.pending = history.pending
        self.character = history.character
        self.step = step
        self.rules = self.pending.sheet.ruleset.wounds
        self.doubts = Doubts(self.character, self.rules)
        self.new_rolls: list[tuple[str, tuple[int, ...]]] = []
        self.told: tuple[Outcome, ...] = ()
        self.entry = self.character.entries.filter(step=step).select_related("step").order_by("step").first()
        earlier = Q(pk__lt=self.entry.pk) if self.entry else Q(step__number__lt=step.number)
        self._base = past.standing(self.character).filter(earlier).last()
        self._later = self.character.entries.filter(pk__gt=self._base.pk if self._base else 0)
        self._check_the_rules_are_the_same()
        self._renumbered: dict[int, int] = {}
        self._start = self._base.loaded_state if self._base else self.rules.state_type()
        self.first = self._as_it_was(step, self.entry, self._start)

    def run(self, revised: RevisedStep, correction: Step) -> tuple[Any, Rewrite]:
        """Their state now, and the entries that lead to it. Once the two accounts meet, the rest stays as it is."""
        was = now = self._start
        clock = self.step.clock_before
        word = _word(self.rules.conditions(self.history.numbers.at(clock).profile, now), now)
        new: list[Entry] = []
        for step, entry in self._links():
            self._check_time_is_told(clock, step.clock_before, now)
            clock = step.clock_after
            if step != self.step and entry is None and is_at_rest(self.rules, now):
                continue
            proven = self.first if step == self.step else self._as_it_was(step, entry, was)
            script, played, dice = self._again(proven, revised if step == self.step else None, revised.moved, now)
            profile = self.history.numbers.at(clock).profile
            conditions = self.rules.conditions(profile, played.state)
            self.doubts.compare(step, script, proven.played, played, profile, conditions)
            word_before, word = word, _word(conditions, played.state)
            action = revised.action if step == self.step else entry.action if entry else {}
            if written := self._entry(step, entry, action, proven, script, played, dice):
                written.seen_as = word if word != word_before and self.history.was_seen(step, entry) else ""
                new.append(written)
            was, now = proven.played.state, played.state
            if was == now:
                new += self._after(step)
                now = self.pending.sheet.state
                break
        else:
            self._check_time_is_told(clock, self.character.campaign.clock, now)
        self.doubts.finish()
        return now, Rewrite(correction, self.character, self._base, self._old, new)

    @cached_property
    def _old(self) -> list[Entry]:
        unused = (f"step__{name}" for name in ("campaign", "by", "by_name", "remark", "turn_before", "imported"))
        return list(self._later.select_related("step").defer("search_words", *unused))

    def _links(self) -> Iterator[tuple[Step, Entry | None]]:
        """Their standing entries, and the passes that left them as they were."""
        not_standing = set(self._later.exclude(STANDS).values_list("pk", flat=True))
        own = {each.step.number: each for each in self._old if each.pk not in not_standing}
        passes = self.history.passes().filter(number__gt=self.step.number).exclude(entries__character=self.character)
        steps = {each.number: each for each in passes.only("number", "do", "at", "clock_before", "clock_after")}
        steps |= {number: entry.step for number, entry in own.items()} | {self.step.number: self.step}
        return ((steps[number], own.get(number)) for number in sorted(steps))

    def _after(self, step: Step) -> list[Entry]:
        earlier = {each.step_id for each in self._old if each.step.number <= step.number}
        return [each for each in self._old if not {each.step_id, each.step.undoes_id} & earlier]

    def _as_it_was(self, step: Step, entry: Entry | None, before: Any) -> past.Proven:
        numbers = self.history.numbers
        proven = past.as_it_was_played(numbers, step, entry, before)
        if proven is None:
            what = f"Step {step.number} ({step.title.lower()}, {self.history.date(step.clock_before)})"
            raise Refused(
                f"{what} cannot be played again for {self.character}: what is on record of their numbers does not "
                "lead to what was stored. So nothing that would still bear on it can be corrected."
            )
        unrecorded_time = step.moved_the_clock and step.clock_before < numbers.recorded_since
        if unrecorded_time and entry is None and proven.script.course and self._may_have_been_off_the_clock:
            when = self.history.date(step.clock_before)
            raise Refused(f"It is not on record whether {self.character} was on the clock on {when}.")
        if unrecorded_time or (entry and entry.moves is None):
            self.doubts.older_than_the_record = True
        return proven

    @cached_property
    def _may_have_been_off_the_clock(self) -> bool:
        """In the time before their numbers were recorded."""
        numbers = self.history.numbers
        switched = self.character.changes.filter(
            what__in=_OFF_AND_ON, clock__range=(self.step.clock_before, numbers.recorded_since)
        )
        by_a_pass = any(edit["what"] == "parked" for entry in self._old for edit in entry.edits)
        return not numbers.at(numbers.recorded_since).on_the_clock or by_a_pass or switched.exists()

    def _again(
        self, proven: past.Proven, revised: RevisedStep | None, moved: tuple[str, str] | None, before: Any
    ) -> tuple[Script, Played, SameDice]:
        script = replace(
            proven.script, moves=revised.moves if revised else tuple(map(self._renumber, proven.script.moves))
        )
        rolls = {**(revised.rolls or {}), **proven.dice.rolls} if revised else proven.dice.rolls
        dice = SameDice(rolls, self.pending.dice, moved)
        try:
            played = play(self.rules, script, before, dice)
        except DiceNeeded as needed:
            needed.whose = self.character
            needed.title += "" if needed.at is None else f", {self.history.date(needed.at)}"
            raise
        if revised and revised.changed:
            attempt = played.attempts[revised.changed.place]
            if attempt.refusal:
                raise Refused(attempt.refusal)
            self.told = attempt.result.outcomes
        self.new_rolls += dice.new_rolls
        self._renumbered |= {number: played.opened.get(cause, 0) for cause, number in proven.played.opened.items()}
        return script, played, dice

    def _renumber(self, move: Move) -> Move:
        """Wounds are numbered as they are taken, so one that an action names may now have another number, or none."""
        action = move.action
        if not isinstance(action, AmendWound | StrikeWound):
            return move
        return replace(move, action=replace(action, number=self._renumbered.get(action.number, action.number)))

    def _entry(
        self,
        step: Step,
        old: Entry | None,
        action: dict[str, Any],
        proven: past.Proven,
        script: Script,
        played: Played,
        dice: SameDice,
    ) -> Entry | None:
        """None if the step now leaves them alone."""
        outcomes = _with_the_other_news(played.outcomes, old, proven.played.outcomes)
        # With its only hit struck out, an avoidance roll is not worth an entry.
        has_news = outcomes and (step.moved_the_clock or not proven.script.moves)
        if not (script.moves or played.state != played.before or has_news or (old and old.edits)):
            return None
        if step.moved_the_clock:
            causes = [move.action.cause for move in script.moves if isinstance(move.action, HITS) and move.action.cause]
            action = {"do": "pass", "seconds": script.end - script.start} | ({"cause": causes[-1]} if causes else {})
        other_dice = {name: faces for name, faces in (old.dice if old else {}).items() if name not in proven.dice.used}
        same_moves = script.moves == proven.script.moves
        entry = Entry(
            step=step,
            character_id=self.character.pk,
            rules=self.rules.key,
            action=marked(action or {"do": step.do}, script.moves),
            moves=old.moves if old and old.moves and same_moves else dump_moves(self.rules, script.moves),
            edits=old.edits if old else [],
            dice=other_dice | dice.used,
            outcomes=[stored.dump(each) for each in outcomes],
            state=stored.dump(played.state),
        )
        entry.loaded_outcomes = tuple(outcomes)
        entry.loaded_state = played.state
        return entry

    def _check_the_rules_are_the_same(self) -> None:
        # Asked for them in order, SQLite would go through all the campaign's steps.
        for change in self.character.campaign.steps.filter(do=CHANGE_RULES).order_by():
            is_since = change.number > self.step.number and not change.imported and not self.character.is_object
            if is_since or self._later.filter(step=change).exists():
                raise Refused(
                    f"Step {change.number} changed the wound rules on {self.history.date(change.clock_before)}. "
                    "Nothing before it can be corrected or written in, since a wound cannot carry over to other rules."
                )

    def _check_time_is_told(self, start: int, end: int, state: Any) -> None:
        if start < end and not is_at_rest(self.rules, state):
            numbers = self.history.numbers
            may_have_passed = start < numbers.recorded_since or numbers.on_the_clock_between(start, end)
            if may_have_passed and not self._is_left_alone(start, end, state):
                raise self.history.untold(start)

    def _is_left_alone(self, start: int, end: int, state: Any) -> bool:
        """Time does nothing to an object, the dead or Permanent points, so a file has no step for it."""
        script = Script(start, end, course=self.history.numbers.course(start, end))
        try:
            return bool(play(self.rules, script, state, Dice(None)).state == state)
        except DiceNeeded:
            return False


def _word(conditions: tuple[Condition, ...], state: Any) -> str:
    return conditions[0].value if conditions else "hurt" if state.wounds else "well"


def _with_the_other_news(outcomes: list[Outcome], old: Entry | None, as_it_was: list[Outcome]) -> list[Outcome]:
    """What the wound rules did not tell stays as it was: an avoidance roll, a cost paid, an effect that ended."""
    if old is None or len(old.outcomes) == len(as_it_was):
        return outcomes
    theirs = [each in as_it_was or _is_about_health(each, old) for each in old.loaded_outcomes]
    first = theirs.index(True) if True in theirs else len(theirs)
    later = (each for each, is_theirs in zip(old.loaded_outcomes[first:], theirs[first:], strict=True) if not is_theirs)
    return sorted([*old.loaded_outcomes[:first], *outcomes, *later], key=lambda each: each.at)


def _is_about_health(outcome: Outcome, entry: Entry) -> bool:
    """An earlier release may have worded it otherwise."""
    is_rest = outcome.kind is Kind.FATIGUE and entry.step.moved_the_clock
    return outcome.score is not None or bool(outcome.begins or outcome.ends) or is_rest
