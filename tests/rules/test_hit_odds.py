from fractions import Fraction
from itertools import product

import pytest

from rules.actions import DamageType, Hit, Part
from rules.dice import Dice, DiceNeeded
from rules.energion.wounds import Health, OnePool, Profile
from rules.health import HitOdds
from tests.rules.body_table import BODY, Table

CUT = DamageType.PENETRATING


def odds(table, hit):
    return BODY.odds(table.profile, table.state, hit)


def endings(table, hit, faces):
    """Every way that the dice can fall, with its chance. A hit reads only their sum, and a share's two extremes do."""
    try:
        yield Fraction(1), BODY.act(table.profile, table.state, hit, 0, Dice(None, faces)).state
    except DiceNeeded as needed:
        sides = (1, 100) if needed.name.endswith("percent") else range(1, needed.sides + 1)
        throws, by_sum = list(product(sides, repeat=needed.count)), {}
        for throw in throws:
            by_sum.setdefault(sum(throw), []).append(throw)
        for alike in by_sum.values():
            for chance, state in endings(table, hit, {**faces, needed.name: alike[0]}):
                yield chance * len(alike) / len(throws), state


def test_the_odds_of_a_cut_to_the_body_are_those_worked_by_hand():
    # The Body is at −2, so IR is 2 + 3 and the result is 2d10 + 4 − 2: an Injury on 3 or less, a save on 6 or less.
    # That save needs 13 and fails 28 times in 100. The knockout save needs 11 − 2 and fails 64 times.
    stays = (1 - Fraction(15, 100) * Fraction(28, 100)) * Fraction(36, 100)
    assert odds(Table(), Hit(12, type=CUT, penetration=3)) == HitOdds(Fraction(3, 100), 1 - stays, Fraction(0))


@pytest.mark.parametrize(
    ("table", "hit"),
    [
        (Table(willpower=3, resist_death=6), Hit(11, type=CUT, penetration=7)),
        (Table(resist_death=0), Hit(8, type=CUT, part=Part.LEFT_ARM, penetration=8)),
        (Table({"injury_save_on_d100": True}), Hit(6, part=Part.HEAD, penetration=7)),
        (Table(special=False, resist_death=0, willpower=0, constitution=4), Hit(2, type=CUT, penetration=8)),
        (Table(), Hit(1, surprise=True)),
        (Table(vp=9), Hit(12, surprise=True, armour=(("Mail", 3),))),
        (Table().bruise(11, knockout_save=[10, 10]), Hit(9)),
    ],
)
def test_the_odds_agree_with_enumerating_the_dice(table, hit):
    injury = knockout = dying = 0
    for chance, state in endings(table, hit, {}):
        injury += chance * any(wound.injury for wound in state.wounds[len(table.state.wounds) :])
        knockout += chance * (state.unconscious and not table.state.unconscious)
        dying += chance * state.dying
    assert odds(table, hit) == HitOdds(injury, knockout, dying)


@pytest.mark.parametrize(("damage", "knockout", "dying"), [(33, 0, 0), (34, 1, 0), (39, 1, 0), (40, 1, 1)])
def test_under_one_pool_the_answer_is_certain(damage, knockout, dying):
    assert OnePool().odds(Profile(30, 0), Health(), Hit(damage)) == HitOdds(0, knockout, dying)
