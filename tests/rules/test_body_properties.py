from contextlib import suppress
from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules.actions import AddWound, AmendWound, Care, DamageType, Heal, Hit, Part, StrikeWound
from rules.body import views
from rules.body.actions import (
    Adjust,
    Adjustable,
    Bind,
    Cure,
    DeclareDead,
    Exert,
    FirstAid,
    LoseVP,
    Resize,
    Returns,
    Revive,
    SetPace,
    Stabilise,
    TakeDisability,
    Wake,
)
from rules.body.profile import Profile
from rules.body.state import Health, Pace
from rules.calendar import DAY, HOUR
from rules.dice import Dice
from rules.forecast import forecast
from rules.health import Kind, Outcome, Refused
from rules.house import HouseRules
from rules.passing import Course, pass_alone
from rules.shapes import Shape
from tests.rules.body_stepper import Stepper
from tests.rules.body_table import BODY

thorough = settings(max_examples=120)
seeds = st.integers(0, 2**32)
STATE, OUTCOMES = TypeAdapter(Health), TypeAdapter(tuple[Outcome, ...])


def any_profile(random):
    """A high Constitution packs weeks of healing into the hours that the stepper can afford."""
    pick = random.choice
    house = HouseRules(
        more_blood=random.random() < 0.2,
        injury_save_on_d100=random.random() < 0.2,
        ep_a_round=pick([2, 2, 2, 0, 1, 7, 30]),
        vp_a_minute=pick([1, 1, 0, 3]),
        injury_days=pick([7, 7, 1, 2]),
        penetrating_hours=pick([24, 24, 1, 5, 36]),
        bludgeoning_minutes=pick([60, 60, 1, 7, 3000]),
    )
    numbers = [pick(each) for each in ([3, 10, 17, 60], [0, 16], [5, 30, 100], [3, 10, 15, 70, 1300, 5000])]
    return Profile(*numbers, pick([1, 10, 40, 110]), pick([-1, 1, 4, 9]), random.random() < 0.8, house)


def any_action(random):
    pick, up_to = random.choice, random.randrange
    part, type = pick([Part.BODY, Part.BODY, Part.HEAD, Part.LEFT_ARM, pick(list(Part))]), pick(list(DamageType))
    hit = Hit(up_to(pick([8, 20, 45])), "", type, part, up_to(9), random.random() < 0.2, random.random() < 0.5)
    deadly, permanent, injury, points = sorted([up_to(3), up_to(6), up_to(90), up_to(120)])
    common = [hit, hit, hit, Exert(up_to(pick([20, 300])), pick(list(Returns))), Bind(), Stabilise()]
    common += [SetPace(pick([*Pace, Pace.AWAKE]), up_to(7)), SetPace(Pace.AWAKE, up_to(4))]
    rare = [
        Heal(up_to(12), part=part),
        Care(pick([True, False])),
        FirstAid(part, up_to(120)),
        Cure(up_to(5), part),
        TakeDisability(part, "Limp"),
        Resize(up_to(1, 30)),
        pick([Wake(), Wake(), Revive(), DeclareDead(), LoseVP(3)]),
        Adjust(pick(list(Adjustable)), up_to(12), "Tidying", part),
        AddWound(points, -up_to(99), "", type, part, injury, permanent, deadly),
        AmendWound(up_to(1, 4), pick([None, points]), injury=pick([None, 0, 3]), deadly=pick([None, 0])),
        StrikeWound(up_to(1, 4)),
    ]
    return pick(common if random.random() < 0.6 else rare)


def any_wait(random, longest):
    return random.choice([random.randrange(130), 12, 60, 900, HOUR, random.randrange(longest), longest])


def play(seed):
    """Each step of a random history, as the profile, the state before, the result and the clock."""
    random = Random(seed)
    profile, state, now, dice = any_profile(random), Health(), 0, Dice(random)
    for _ in range(random.randrange(1, 14)):
        if random.random() < 0.25:
            seconds = any_wait(random, random.choice([10 * HOUR, 3 * DAY]))
            result, now = BODY.pass_time(profile, state, now, seconds, dice), now + seconds
        else:
            action, result = any_action(random), None
            with suppress(Refused):
                result = BODY.act(profile, state, action, now, dice)
            if result is None:
                continue
            profile = replace(profile, body_dp=action.body_dp) if isinstance(action, Resize) else profile
        yield profile, state, result, now
        state = result.state


def any_patient(seed):
    profile, _, result, now = [(any_profile(Random(seed)), None, None, 0), *play(seed)][-1]
    return profile, result.state if result else Health(), now


def points_of(wounds):
    return [(each.part, each.bludgeoning, each.penetrating, each.injury) for each in wounds]


@thorough
@given(seeds)
def test_time_passed_in_pieces_equals_time_passed_at_once(seed):
    profile, start, now = any_patient(seed)
    random = Random(seed)
    pieces = [any_wait(random, random.choice([DAY, 30 * DAY])) for _ in range(4)]
    whole_dice, dice, state, clock = Dice(Random(seed)), Dice(Random(seed)), start, now
    for seconds in pieces:
        state, clock = BODY.pass_time(profile, state, clock, seconds, dice).state, clock + seconds
    assert state == BODY.pass_time(profile, start, now, sum(pieces), whole_dice).state
    assert dice.used == whole_dice.used


@settings(max_examples=40)
@given(seeds)
def test_the_fast_pass_agrees_with_stepping_through_every_second(seed):
    profile, state, now = any_patient(seed)
    random = Random(seed)
    seconds = random.choice([random.randrange(400), random.randrange(3 * HOUR), random.randrange(30 * HOUR)])
    faces = {"sleep_save": [random.randint(1, 100) for _ in range(random.choice([0, 0, 5, 500]))]}
    dice, stepper = Dice(Random(seed), faces), Stepper(profile, state, now, Dice(Random(seed), faces))
    after = BODY.pass_time(profile, state, now, seconds, dice).state
    stepper.run(seconds)
    report = BODY.report(profile, after)
    del report["disabilities"]
    assert report == stepper.report()
    assert points_of(after.wounds) == points_of(stepper.wounds)
    assert (after.unconscious, after.dying or after.dead) == (stepper.unconscious, stepper.stopped)
    assert dice.used == stepper.dice.used


@given(seeds)
def test_many_wounds_on_one_part_heal_as_they_would_point_by_point(seed):
    random = Random(seed)
    profile, state = replace(any_profile(random), constitution=random.choice([20_000, 70_001])), Health()
    for _ in range(random.randrange(2, 6)):
        permanent, injury, points = sorted(random.randrange(random.choice([3, 40, 400])) for _ in range(3))
        wound = AddWound(points + 1, type=random.choice(list(DamageType)), injury=injury, permanent=permanent)
        state = BODY.act(profile, state, wound, 0, Dice(None)).state
    seconds = random.randrange(random.choice([60, 1500]))
    stepper = Stepper(profile, state, 0, Dice(None))
    stepper.run(seconds)
    assert points_of(BODY.pass_time(profile, state, 0, seconds, Dice(None)).state.wounds) == points_of(stepper.wounds)


@thorough
@given(seeds)
def test_deadly_lies_within_permanent_within_injury_within_the_wound(seed):
    for _, _, result, _ in play(seed):
        for wound in result.state.wounds:
            assert 0 <= wound.deadly <= wound.permanent <= wound.injury <= wound.left <= wound.points
            assert wound.left > 0


@thorough
@given(seeds)
def test_the_wound_records_add_up_to_each_parts_loss_of_each_type(seed):
    for profile, _, result, _ in play(seed):
        for part in views.parts(profile, result.state):
            assert sum(wound.bludgeoning for wound in part.wounds) == part.bludgeoning
            assert sum(wound.penetrating for wound in part.wounds) == part.penetrating
            assert all(0 <= wound.penetrating <= wound.left for wound in part.wounds)


@thorough
@given(seeds)
def test_every_wound_that_closes_is_told_of_once(seed):
    for _, before, result, _ in play(seed):
        opened = range(before.wounds_taken + 1, result.state.wounds_taken + 1)
        gone = {*opened, *(each.number for each in before.wounds)} - {each.number for each in result.state.wounds}
        assert sorted(each.wound for each in result.outcomes if each.kind in (Kind.HEALED, Kind.STRUCK)) == sorted(gone)
        assert all(each.closed.number == each.wound for each in result.outcomes if each.kind is Kind.HEALED)


@thorough
@given(seeds)
def test_outcomes_come_in_order_and_end_on_the_scores_of_the_sheet(seed):
    for profile, _, result, now in play(seed):
        instants = [each.at for each in result.outcomes]
        assert instants == sorted(instants)
        assert all(at <= now for at in instants)
        told = {each.part: each.part_score for each in result.outcomes if each.part}
        assert told.items() <= {each.part: each.score for each in views.parts(profile, result.state)}.items()


@thorough
@given(seeds)
def test_states_and_outcomes_survive_being_stored_as_json(seed):
    for _, _, result, _ in play(seed):
        stored = STATE.validate_json(STATE.dump_json(result.state))
        assert (stored, hash(stored)) == (result.state, hash(result.state))
        assert OUTCOMES.validate_json(OUTCOMES.dump_json(result.outcomes)) == result.outcomes


@thorough
@given(seeds)
def test_a_state_resumes_alike_after_whole_days_off_the_clock(seed):
    profile, state, now = any_patient(seed)
    soon, late = (BODY.pass_time(profile, state, at, 5 * HOUR, Dice(Random(seed))).state for at in (now, now + 9 * DAY))
    assert BODY.report(profile, soon) == BODY.report(profile, late)


@thorough
@given(seeds, st.integers(1, 2 * DAY), st.integers(1, 2 * DAY))
def test_new_numbers_in_the_middle_of_a_pass_are_as_two_passes(seed, first, second):
    profile, state, now = any_patient(seed)
    later = replace(any_patient(seed + 1)[0], house=profile.house, shape=Shape.WINGED)
    whole = pass_alone(BODY, Course(profile, ((now + first, later),)), state, now, first + second, Dice(Random(seed)))
    dice = Dice(Random(seed))
    before = BODY.pass_time(profile, state, now, first, dice)
    after = BODY.pass_time(later, before.state, now + first, second, dice)
    assert whole.state == after.state
    told = [each for each in whole.outcomes if "numbers have changed" not in each.text]
    assert told == [*before.outcomes, *after.outcomes]


@given(seeds, st.booleans())
def test_a_forecast_date_is_the_date_on_which_it_happens(seed, care):
    profile, state, now = any_patient(seed)
    # With no EP returning, the sleep saves would never end.
    profile = replace(profile, house=replace(profile.house, ep_a_round=2))
    ahead = forecast(BODY, Course(profile), state, now)
    outlook = ahead.outlook(care)
    for action in filter(None, (ahead.supposing, Care(care))):
        state = BODY.act(profile, state, action, now, Dice(None)).state

    def turns_at(at, holds):
        before, then = (BODY.pass_time(profile, state, now, t - now, Dice(Random(seed))).state for t in (at - 1, at))
        return holds(then) and (at == now or not holds(before))

    def healed(number, points):
        return lambda later: all(getattr(w, points) == w.permanent for w in later.wounds if w.number == number)

    def fit(later):
        return not later.unconscious and all(wound.left == wound.permanent for wound in later.wounds)

    for recoveries, points in ((outlook.wounds, "left"), (outlook.injuries, "injury")):
        assert all(turns_at(each.at, healed(n, points)) for n, each in recoveries.items() if each.at is not None)
    assert outlook.wakes_at is None or turns_at(outlook.wakes_at, lambda later: not later.unconscious)
    assert outlook.fit_at is None or turns_at(outlook.fit_at, fit)
