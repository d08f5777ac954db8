from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Dice
from rules.energion import creation
from rules.energion.creation import Method
from rules.energion.species import BOOK_SPECIES, HUMAN, STAT_NAMES
from rules.house import HouseRules
from tests.rules import strategies

AVERAGE = dict.fromkeys(STAT_NAMES, 100)
METHODS = st.sampled_from([Method.ROLLED, Method.DESIGNED])


@given(METHODS, strategies.species, strategies.houses, st.integers(), st.sampled_from(["roll_stats", "roll_npc"]))
def test_generated_stats_stay_in_range(method, species, house, seed, roll):
    stats = getattr(creation, roll)(method, species, house, Dice(Random(seed)))
    for stat, average in species.averages.items():
        assert max(average - 100, 1) <= stats[stat] <= min(average + 100, 2 * average)
    if house.limit_agility_strength:
        assert stats["AG"] + stats["ST"] <= species.averages["AG"] + species.averages["ST"] + 160


@pytest.mark.parametrize(("pool", "sides"), [(0, 50), (1, 49), (80, 46)])
def test_a_human_rolls_three_dice_on_50_and_the_pool_shrinks_them(pool, sides):
    assert creation.rolled_dice(HUMAN, "ST", HouseRules(rolled_pool=pool)) == (50, sides)


def test_a_roll_that_breaks_the_agility_and_strength_limit_is_rolled_again():
    dice = Dice(Random(0), {"ST": [50, 50, 50, 1, 2, 3], "AG": [50, 50, 50, 4, 5, 6]})
    stats = creation.roll_stats(Method.ROLLED, HUMAN, HouseRules(), dice)
    assert (stats["ST"], stats["AG"]) == (56, 65)


def test_a_designed_stat_runs_from_15_below_the_average_to_35_above():
    stats = creation.roll_stats(Method.DESIGNED, HUMAN, HouseRules(), Dice(Random(0), {"ST": [1], "AG": [51]}))
    assert (stats["ST"], stats["AG"]) == (85, 135)


def test_weaker_species_get_the_larger_designed_pool():
    pools = [creation.pool(Method.DESIGNED, species, HouseRules()) for species in BOOK_SPECIES]
    assert pools == [100, 25, 45, 65, 70, 55, 0]


def test_two_points_taken_buy_one():
    assert not creation.spending_problems(Method.DESIGNED, 10, AVERAGE, {**AVERAGE, "ST": 112, "IQ": 95})
    problems = creation.spending_problems(Method.DESIGNED, 10, AVERAGE, {**AVERAGE, "ST": 113, "IQ": 95})
    assert problems == {"ST": "That is 1 point more than the pool holds."}


def test_rolled_stats_cannot_be_exchanged():
    assert creation.spending_problems(Method.ROLLED, 10, AVERAGE, {**AVERAGE, "IQ": 99}).keys() == {"IQ"}


def test_an_npc_gets_its_whole_pool():
    dice = Dice(Random(0), {stat: [16] for stat in STAT_NAMES})
    assert sum(creation.roll_npc(Method.DESIGNED, HUMAN, HouseRules(), dice).values()) == 900
