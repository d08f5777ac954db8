"""A character's health at any past moment, as the ledger now tells it: corrected, and without what was undone.

A profile here counts secret effects, so it is for playing the rules on and for GMs.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from typing import Any

from django.db.models import QuerySet

from characters.history_access import STANDS
from characters.ledger.courses import course_of
from characters.ledger.moves import load_action, load_moves, load_profile, load_worn
from characters.models import Character, Entry, Step
from characters.models.ledger import HITS, WOUND_RULES
from characters.sheet import Sheet, sheet_with_secrets
from rules.actions import Care
from rules.dice import DiceNeeded, NoSuchFace
from rules.health import Kind, Refused, WoundRules
from rules.passing import Course
from rules.replaying import Move, NotedDice, Played, Script, Worn, play


@dataclass(frozen=True)
class Moment:
    """`profile` is None before their numbers were first recorded. `state` is None where it cannot be worked out."""

    at: int
    rules: WoundRules[Any, Any]
    state: Any
    profile: Any


def health_at(character: Character, clock: int, until: datetime | None = None) -> Moment:
    """After all that happened at that instant, which may lie in the middle of a pass, or all `until` a real time."""
    numbers = Numbers(character)
    entries = standing(character)
    last = (entries.filter(step__at__lte=until) if until else entries).filter(step__clock_after__lte=clock).last()
    following = entries.filter(pk__gt=last.pk if last else 0).first()
    first = last or following
    rules = WOUND_RULES[first.rules] if first else numbers.at(clock).rules
    state = last.loaded_state if last else rules.state_type()
    if following and _is_under_way(following, clock, until):
        state = dict(states_during(numbers, following, state, [clock])).get(clock)
    return Moment(clock, rules, state, numbers.known_profile(clock, rules))


def _is_under_way(entry: Entry, clock: int, until: datetime | None) -> bool:
    step = entry.step
    if until and step.at > until:
        return False
    if clock == step.clock_before:
        return clock in hits_during(entry)
    return step.clock_before < clock < step.clock_after


def standing(character: Character) -> QuerySet[Entry]:
    """Oldest first. Those that came in the character's file count."""
    return character.entries.filter(STANDS).select_related("step").order_by("pk")


@dataclass(frozen=True)
class Spell:
    """A time for which a character's numbers stayed the same. One that age or an effect's end began `was_foreseen`."""

    since: int
    rules: WoundRules[Any, Any]
    profile: Any
    on_the_clock: bool
    worn: Worn
    was_foreseen: bool


class Numbers:
    """What the wound rules knew of a character through time. It is on record from `recorded_since`.

    Before that it gives the earliest on record, which must prove themselves: see `as_it_was_played`.
    """

    def __init__(self, character: Character, sheet: Sheet | None = None) -> None:
        self._spells: list[Spell] = []
        for row in (*character.courses.all(), course_of(character, sheet or sheet_with_secrets(character))):
            # What was to come, or was undone, gives way to a later record.
            while self._spells and self._spells[-1].since >= row.since:
                self._spells.pop()
            rules = WOUND_RULES[row.rules]
            worn = load_worn(row.armour)
            self._spells += [
                Spell(at, rules, load_profile(rules, keys), row.on_the_clock, worn, at > row.since)
                for at, keys in row.profiles
            ]
        self.instants = [spell.since for spell in self._spells]
        self.recorded_since = self.instants[0]

    def at(self, clock: int) -> Spell:
        return self._spells[max(0, bisect_right(self.instants, clock) - 1)]

    @property
    def new_profiles_at(self) -> list[int]:
        """Without the instants at which only their armour, or their being on the clock, changed."""
        return [next(spells).since for _, spells in groupby(self._spells, key=lambda spell: spell.profile)]

    def known_profile(self, clock: int, rules: WoundRules[Any, Any]) -> Any:
        spell = self.at(clock)
        return spell.profile if clock >= self.recorded_since and spell.rules is rules else None

    def on_the_clock_between(self, start: int, end: int) -> bool:
        return self.at(start).on_the_clock or any(
            each.on_the_clock for each in self._spells if start < each.since < end
        )

    def course(self, start: int, end: int) -> Course[Any]:
        later = self._spells[max(1, bisect_right(self.instants, start)) : bisect_right(self.instants, end)]
        changes = tuple((each.since, each.profile) for each in later if each.was_foreseen)
        return Course(self.at(start).profile, changes)


@dataclass(frozen=True)
class Proven:
    """A script that gives the stored state when it is played again, and what it gave."""

    script: Script
    played: Played
    dice: NotedDice


def as_it_was_played(numbers: Numbers, step: Step, entry: Entry | None, before: Any) -> Proven | None:
    """None if what is on record does not lead from the state `before` to the one that was stored."""
    spell = numbers.at(step.clock_before)
    if entry and entry.rules != spell.rules.key:
        return None
    after = entry.loaded_state if entry else before
    course = numbers.course(step.clock_before, step.clock_after)
    on_record = step.clock_before >= numbers.recorded_since
    courses = [course if spell.on_the_clock else None] if on_record else [course, None]
    for each in courses:
        dice = NotedDice(entry.dice if entry else {})
        with suppress(ValueError, DiceNeeded, NoSuchFace, Refused):
            script = Script(step.clock_before, step.clock_after, _moves(spell, entry, before, after), each)
            played = play(spell.rules, script, before, dice)
            if played.state == after and (entry is None or entry.moves is not None or _scores_agree(played, entry)):
                return Proven(script, played, dice)
    return None


def _moves(spell: Spell, entry: Entry | None, before: Any, after: Any) -> tuple[Move, ...]:
    """An entry from before moves were recorded names only its first action. An order for care shows in its state."""
    if entry is None or entry.moves is not None:
        return load_moves(spell.rules, (entry and entry.moves) or [])
    is_pass = entry.step.moved_the_clock
    actions = [] if entry.action.get("do") == "pass" else [load_action(spell.rules, entry.action)]
    if is_pass and getattr(before, "under_care", None) != getattr(after, "under_care", None):
        actions += [] if Care(after.under_care) in actions else [Care(after.under_care)]
    return tuple(Move(each, spell.profile, is_order=is_pass, place=place) for place, each in enumerate(actions))


def _scores_agree(played: Played, entry: Entry) -> bool:
    """A state holds what was lost, so only the scores that were told can show that the maxima were the same.

    Of a pass, the instants at which wounds closed show that healing went at the same pace.
    """
    both = (entry.loaded_outcomes, played.outcomes)
    if entry.step.moved_the_clock:
        closed, closed_again = ({each.at for each in told if each.kind is Kind.HEALED} for told in both)
        return closed == closed_again
    scores, again = ([(each.score, each.part_score) for each in told if each.score is not None] for told in both)
    return scores == again


def hits_during(entry: Entry) -> list[int]:
    """The instants of the hits that were written into a pass, which may be its very first."""
    if not (entry.step.moved_the_clock and entry.has_a_hit):
        return []
    moves = load_moves(WOUND_RULES[entry.rules], entry.moves or [])
    return [entry.step.clock_before + move.after for move in moves if isinstance(move.action, HITS)]


def states_during(numbers: Numbers, entry: Entry, before: Any, instants: Iterable[int]) -> Iterator[tuple[int, Any]]:
    """At each of these instants within a pass, earliest first. There are none if it cannot be played again."""
    proven = as_it_was_played(numbers, entry.step, entry, before)
    if proven is None:
        return
    script, dice = proven.script, NotedDice(entry.dice)
    now, state, to_come = script.start, before, list(script.moves)
    for clock in instants:
        due = [move for move in to_come if script.start + move.after <= clock]
        moves = tuple(replace(move, after=script.start + move.after - now) for move in due)
        state = play(WOUND_RULES[entry.rules], replace(script, start=now, end=clock, moves=moves), state, dice).state
        now, to_come = clock, to_come[len(due) :]
        yield clock, state
