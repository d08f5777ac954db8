from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.actions import Care, Heal, Hit
from rules.calendar import DAY
from rules.dice import Dice
from rules.energion.wounds import Health, OnePool, Profile
from rules.health import Kind, Refused

RULES = OnePool()
THIRTY = Profile(maximum=30, healing_rate=100 * 100)


def after(*happenings, profile=THIRTY):
    """A number is that many seconds passing."""
    state, now, outcomes = Health(), 0, []
    for each in happenings:
        if isinstance(each, int):
            result, now = RULES.pass_time(profile, state, now, each, Dice(Random(0))), now + each
        else:
            result = RULES.act(profile, state, each, now, Dice(Random(0)))
        state, outcomes = result.state, [*outcomes, *result.outcomes]
    return state, outcomes


@pytest.mark.parametrize(
    ("damage", "condition"),
    [(32, None), (33, "incapacitated"), (36, "incapacitated"), (37, "unconscious"), (42, "unconscious"), (43, "dead")],
)
def test_conditions_at_their_boundaries_when_a_tenth_is_no_whole_number(damage, condition):
    assert Profile(33, 0).condition(damage) == condition


def test_a_point_heals_on_the_last_second_of_the_day():
    assert after(Hit(5), DAY - 1)[0].damage_taken == 5
    assert after(Hit(5), DAY)[0].damage_taken == 4


def test_a_new_hit_starts_the_day_again():
    assert after(Hit(5), DAY - 1, Hit(1), DAY - 1)[0].damage_taken == 6


def test_care_doubles_healing():
    assert after(Hit(9), Care(on=True), 2 * DAY, Care(on=False), DAY)[0].damage_taken == 4


def test_the_dead_do_not_heal_with_time():
    assert after(Hit(40), 400 * DAY)[0].damage_taken == 40


@pytest.mark.parametrize("action", [Hit(-1), Hit(1_000_001), Heal(-1)])
def test_an_amount_out_of_range_is_refused(action):
    with pytest.raises(Refused, match="from 0 to 1,000,000"):
        after(Hit(3), action)


def test_healing_stops_at_unhurt():
    assert after(Hit(3), Heal(10), Hit(2))[0].damage_taken == 2


def test_the_oldest_wound_closes_first_and_each_change_has_its_instant():
    _, outcomes = after(Hit(2), Hit(33), 365 * DAY)
    told = [(each.kind, each.wound, each.at) for each in outcomes if each.at and each.kind is not Kind.MENDED]
    assert told == [
        (Kind.HEALED, 1, 2 * DAY),
        (Kind.CONDITION, None, 2 * DAY),
        (Kind.CONDITION, None, 6 * DAY),
        (Kind.HEALED, 2, 35 * DAY),
    ]


@given(st.lists(st.integers(1, 15), max_size=3), st.lists(st.integers(0, 9 * DAY), max_size=5), st.integers(0, 30_000))
def test_time_in_pieces_equals_time_at_once(damages, pieces, rate):
    hits, profile = [Hit(damage) for damage in damages], Profile(30, rate)
    assert after(*hits, *pieces, profile=profile)[0] == after(*hits, sum(pieces), profile=profile)[0]
