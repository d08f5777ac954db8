"""What lies ahead of a hurt character, found by running the rules themselves on dice of their own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from statistics import median_low

from rules.actions import Action, Care, Part
from rules.calendar import DAY, LONGEST_PASS
from rules.dice import Dice
from rules.health import Condition, Kind, Profile, Result, State, Wound, WoundRules
from rules.passing import Course, Journey, pass_alone

TRIALS = 200
LEFT_ALONE_FOR = 2 * DAY
# No new trial starts after this many turns, which keeps a page quick and the answer the same each time.
_TURNS = 3_500


@dataclass(frozen=True)
class Recovery:
    """`at` is when all that can heal has healed: now if nothing can, and None if that is beyond the longest pass.

    `stays` is the points that never heal by themselves.
    """

    at: int | None
    stays: int = 0

    @property
    def healed_at(self) -> int | None:
        return None if self.stays else self.at

    def due(self, now: int) -> int | None:
        """None if time alone will mend nothing more."""
        return None if self.stays and self.at == now else self.at


@dataclass(frozen=True)
class Outlook:
    """Wounds and injuries are by wound number, and only hurt parts are listed.

    `wakes_at` is None for one who is conscious, and for one who `never_wakes` without help.
    Fit means conscious and on their feet, with nothing lost but Permanent points.
    """

    wakes_at: int | None
    never_wakes: bool
    fit_at: int | None
    parts: Mapping[Part, Recovery]
    wounds: Mapping[int, Recovery]
    injuries: Mapping[int, Recovery]


@dataclass(frozen=True)
class Forecast:
    """`supposing` is what the dates take to be done now. `lasting` holds the wounds as they will remain."""

    without_care: Outlook
    with_care: Outlook
    supposing: Action | None
    lasting: tuple[Wound, ...]

    def outlook(self, under_care: bool) -> Outlook:
        return self.with_care if under_care else self.without_care

    @property
    def caveat(self) -> str:
        if self.supposing is None:
            return ""
        done = {"bind": "the bleeding is bound", "stabilise": "the character is stabilised"}
        return f"These dates suppose that {done.get(self.supposing.do, 'the character is treated')} now."


@dataclass(frozen=True)
class Odds:
    """`usually_after` is the median of the seconds until dying, among the trials that ended so."""

    dying: int
    trials: int
    usually_after: int | None

    @property
    def chance(self) -> Fraction:
        return Fraction(self.dying, self.trials)


def forecast(rules: WoundRules[Profile, State], course: Course[Profile], state: State, now: int) -> Forecast:
    """Once the bleeding has stopped no die bears on healing or waking, so these dates are exact."""
    state, supposing = _steadied(rules, course.at(now), state, now)
    alone = _future(rules, course, state, now, care=False)
    nursed = _future(rules, course, state, now, care=True)
    without_care, with_care = (_outlook(rules, course, state, now, each) for each in (alone, nursed))
    lasting = tuple(wound for wound in rules.wounds(alone.state) if _stays(wound, rules.wounds(state)))
    return Forecast(without_care, with_care, supposing, lasting)


def fit_again_at(rules: WoundRules[Profile, State], course: Course[Profile], state: State, now: int) -> int | None:
    """The `fit_at` of a forecast without care, for half the work."""
    state, _ = _steadied(rules, course.at(now), state, now)
    return _outlook(rules, course, state, now, _future(rules, course, state, now, care=False)).fit_at


def wounds_ahead(
    rules: WoundRules[Profile, State], course: Course[Profile], state: State, instants: Sequence[int], *, care: bool
) -> Iterator[tuple[Wound, ...]]:
    """The forecast's wounds at each of these instants, of which the first is now."""
    now = instants[0]
    state, _ = _steadied(rules, course.at(now), state, now)
    journey = Journey(rules, course, state, now, Dice(Random(0)), quiet=True)
    journey.passage.act(Care(care))
    for at in instants:
        journey.advance(at)
        yield journey.passage.wounds()


def odds_of_dying(
    rules: WoundRules[Profile, State], course: Course[Profile], state: State, now: int, trials: int = TRIALS
) -> Odds | None:
    """The chance that bleeding, left alone, leaves the character dying. None unless they bleed and are not yet."""
    conditions = rules.conditions(course.at(now), state)
    if Condition.BLEEDING not in conditions or Condition.DYING in conditions:
        return None
    random = Random(0)
    end = now + LEFT_ALONE_FOR
    turns = 0
    tried = 0
    lasted = []
    while tried < trials and turns < _TURNS * trials // TRIALS:
        journey = Journey(rules, course, state, now, Dice(random), quiet=True)
        present = conditions
        while Condition.BLEEDING in present and Condition.DYING not in present and journey.now < end:
            journey.advance(journey.next_turn(end))
            present = journey.conditions()
            turns += 1
        if Condition.DYING in present:
            lasted.append(journey.now - now)
        tried += 1
    return Odds(len(lasted), tried, median_low(lasted) if lasted else None)


def _steadied(
    rules: WoundRules[Profile, State], profile: Profile, state: State, now: int
) -> tuple[State, Action | None]:
    """The state from which healing starts, and what had to be done to reach it."""
    state = rules.rested(state)
    action = rules.steadying(profile, state)
    return rules.act(profile, state, action, now, Dice(None)).state if action else state, action


def _future(
    rules: WoundRules[Profile, State], course: Course[Profile], state: State, now: int, *, care: bool
) -> Result[State]:
    dice = Dice(Random(0))
    if Care in rules.actions:
        state = rules.act(course.at(now), state, Care(care), now, dice).state
    return pass_alone(rules, course, state, now, LONGEST_PASS, dice)


def _outlook(
    rules: WoundRules[Profile, State], course: Course[Profile], state: State, now: int, future: Result[State]
) -> Outlook:
    present = rules.wounds(state)
    remaining = {wound.number: wound for wound in rules.wounds(future.state)}
    healed = {each.wound: each.at for each in future.outcomes if each.kind in (Kind.MENDED, Kind.HEALED)}
    mended = {each.wound: each.at for each in future.outcomes if each.kind is Kind.INJURY_MENDED}
    wounds = {}
    injuries = {}
    for wound in present:
        last = remaining.get(wound.number)
        stays = _stays(last, present) if last else 0
        done = last is None or last.left == last.permanent
        wounds[wound.number] = Recovery(healed.get(wound.number, now) if done else None, stays)
        if wound.injury:
            done = last is None or last.injury == last.permanent
            injuries[wound.number] = Recovery(mended.get(wound.number, now) if done else None, wound.permanent)
    parts = {
        part: _all_of(of_part)
        for part in Part
        if (of_part := [wounds[wound.number] for wound in present if wound.part == part])
    }

    out = Condition.UNCONSCIOUS in rules.conditions(course.at(now), state)
    wakes_at = next((each.at for each in future.outcomes if out and each.ends is Condition.UNCONSCIOUS), None)
    at_last = rules.conditions(course.at(now + LONGEST_PASS), future.state)
    fit_at = None if at_last else _all_of([Recovery(wakes_at or now), *wounds.values()]).at
    return Outlook(wakes_at, out and wakes_at is None, fit_at, parts, wounds, injuries)


def _stays(last: Wound, present: tuple[Wound, ...]) -> int:
    """Its Permanent points, or all of it where nothing heals at all, as for the dead and for objects."""
    return last.left if last in present else last.permanent


def _all_of(recoveries: list[Recovery]) -> Recovery:
    instants = [each.at for each in recoveries if each.at is not None]
    return Recovery(max(instants) if len(instants) == len(recoveries) else None, sum(each.stays for each in recoveries))
