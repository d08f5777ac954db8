"""Passing time under any wound rules: for one character whose numbers change on the way, or for a party in step."""

import heapq
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rules import limits
from rules.calendar import LONGEST_PASS
from rules.dice import Dice, DiceNeeded
from rules.health import Condition, Kind, Outcome, Profile, Refused, Result, State, WoundRules

ALARMS = frozenset({Condition.DEAD, Condition.DYING, Condition.UNCONSCIOUS})


@dataclass(frozen=True)
class Course(Generic[Profile]):
    """A profile, and those that replace it, earliest first. The second that ends at a change is under the old one."""

    profile: Profile
    changes: tuple[tuple[int, Profile], ...] = ()

    def at(self, clock: int) -> Profile:
        return next((profile for at, profile in reversed(self.changes) if at <= clock), self.profile)

    def changes_after(self, clock: int) -> list[tuple[int, Profile]]:
        return [(at, profile) for at, profile in self.changes if at > clock]


@dataclass(frozen=True)
class Member:
    """`key` is the caller's name for them. Time stops early only for those who are `followed`."""

    key: Hashable
    rules: WoundRules[Any, Any]
    course: Course[Any]
    state: Any
    dice: Dice
    followed: bool = False


@dataclass(frozen=True)
class PartyResult:
    """`stopped_by` holds whoever fell at `end`, which may also be the instant that was asked for."""

    end: int
    results: dict[Hashable, Result[Any]]
    stopped_by: tuple[Hashable, ...] = ()


class Journey(Generic[State]):
    """One character's way through a course, made of one passage for each profile. `passage` is the present one."""

    def __init__(
        self,
        rules: WoundRules[Any, State],
        course: Course[Any],
        state: State,
        now: int,
        dice: Dice,
        quiet: bool = False,
    ) -> None:
        self.now = now
        self._changes = course.changes_after(now)
        self.passage = rules.passage(course.at(now), state, now, dice, quiet)
        self._outcomes: list[Outcome] = []

    def next_turn(self, end: int) -> int:
        return self.passage.next_turn(min(end, self._changes[0][0]) if self._changes else end)

    def advance(self, to: int) -> None:
        while self._changes and self._changes[0][0] <= to:
            self.now, profile = self._changes.pop(0)
            self.passage.advance(self.now)
            self._take_profile(profile)
        if to > self.now:
            self.passage.advance(to)
            self.now = to

    def change_course(self, course: Course[Any]) -> None:
        self._changes = course.changes_after(self.now)
        self._take_profile(course.at(self.now))

    def conditions(self) -> tuple[Condition, ...]:
        return self.passage.conditions()

    def result(self) -> Result[State]:
        last = self.passage.result()
        return Result(last.state, (*self._outcomes, *last.outcomes))

    def _take_profile(self, profile: Any) -> None:
        self._outcomes += self.passage.outcomes()
        before = self.conditions()
        self.passage = self.passage.under(profile)
        after = self.conditions()
        if after == before:
            return
        at = self.now
        why = "now that the character's numbers have changed"
        self._outcomes += [
            *(Outcome(at, Kind.CONDITION, f"No longer {c}, {why}.", ends=c) for c in before if c not in after),
            *(Outcome(at, Kind.CONDITION, f"{c.capitalize()}, {why}.", begins=c) for c in after if c not in before),
        ]


def pass_alone(
    rules: WoundRules[Profile, State], course: Course[Profile], state: State, now: int, seconds: int, dice: Dice
) -> Result[State]:
    """Never stops early."""
    _check_length(seconds)
    journey = Journey(rules, course, state, now, dice)
    journey.advance(now + seconds)
    return journey.result()


def pass_together(party: Sequence[Member], now: int, seconds: int) -> PartyResult:
    """Turns are taken in the order of game time, so no die is rolled or asked for beyond an early stop."""
    _check_length(seconds)
    end = now + seconds
    stopped_by = []
    journeys = [Journey(each.rules, each.course, each.state, now, each.dice) for each in party]
    turns = [(journey.next_turn(end), index) for index, journey in enumerate(journeys) if seconds]
    heapq.heapify(turns)
    while turns and turns[0][0] <= end:
        at, index = heapq.heappop(turns)
        member = party[index]
        journey = journeys[index]
        before = journey.conditions()
        try:
            journey.advance(at)
        except DiceNeeded as needed:
            needed.whose = member.key
            raise
        if member.followed and ALARMS.intersection(journey.conditions()).difference(before):
            end = at
            stopped_by.append(member.key)
        if at < end:
            heapq.heappush(turns, (journey.next_turn(end), index))
    for journey in journeys:
        journey.advance(end)
    results = {member.key: journey.result() for member, journey in zip(party, journeys, strict=True)}
    return PartyResult(end, results, tuple(stopped_by))


def _check_length(seconds: int) -> None:
    if not 0 <= seconds <= LONGEST_PASS:
        raise Refused(f"Time passes only forwards, and by at most {limits.PASS_YEARS:,} years at once.")
