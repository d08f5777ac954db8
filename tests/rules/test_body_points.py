"""Each wound keeps its own bludgeoning and penetrating points."""

from rules.actions import AddWound, AmendWound, DamageType, Heal, Part, StrikeWound
from rules.body.actions import Adjust, Adjustable, Bind, Cure, Resize
from rules.calendar import DAY, HOUR, MINUTE
from tests.rules.body_table import Table

CUT = DamageType.PENETRATING


def points(table):
    """Bludgeoning and penetrating, by wound number."""
    return {each.number: (each.bludgeoning, each.penetrating) for each in table.state.wounds}


def sword_and_fist():
    return Table().cut(5).bruise(4)


def test_a_bruise_never_heals_a_cut():
    table = sword_and_fist()
    assert points(table) == {1: (1, 4), 2: (4, 0)}
    # The cut is older, so its one bludgeoning point takes the first hour.
    assert points(table.wait(4 * HOUR)) == {1: (0, 4), 2: (1, 0)}
    assert points(table.wait(HOUR)) == {1: (0, 4)}
    assert points(table.wait(4 * DAY - 5 * HOUR)) == {}


def test_a_heal_takes_penetrating_points_from_the_cut_though_the_bruise_is_older():
    table = Table().bruise(4).cut(5)
    assert points(table.do(Heal(3))) == {1: (4, 0), 2: (1, 1)}
    assert points(table.do(Heal(3))) == {1: (2, 0), 2: (1, 0)}


def test_a_point_that_only_an_injury_holds_comes_off_the_oldest_wound_with_any_to_spare():
    table = Table().do(AddWound(3, injury=3)).do(Adjust(Adjustable.PENETRATING, 4, "Cut"))
    assert points(table.wait(2 * HOUR)) == {1: (1, 2), 2: (0, 2)}
    assert table.losses() == (1, 4)


def test_blood_is_penetrating_in_the_wound_that_lost_it():
    # The book's example: the arm and the Head lose 1 each.
    table = Table(constitution=15).cut(10, Part.LEFT_ARM).wait(MINUTE, bleeding=[10, 9])
    assert points(table.do(Bind())) == {1: (1, 10), 2: (0, 1)}


def test_an_adjustment_takes_only_points_of_its_type():
    assert points(sword_and_fist().do(Adjust(Adjustable.BLUDGEONING, 1, "Tidying"))) == {1: (0, 4), 2: (1, 0)}
    assert points(sword_and_fist().do(Adjust(Adjustable.PENETRATING, 1, "Tidying"))) == {1: (1, 1), 2: (4, 0)}


def test_a_wound_that_is_struck_out_takes_its_own_points_with_it():
    assert sword_and_fist().wait(HOUR).do(StrikeWound(1)).losses() == (4, 0)


def test_an_amendment_changes_the_points_of_that_wound_alone():
    assert points(sword_and_fist().wait(HOUR).do(AmendWound(1, 2))) == {1: (0, 2), 2: (4, 0)}
    assert points(sword_and_fist().do(AmendWound(1, 8))) == {1: (2, 6), 2: (4, 0)}


def test_a_new_size_scales_each_wounds_own_points():
    assert points(sword_and_fist().do(Resize(20))) == {1: (2, 8), 2: (8, 0)}


def test_the_points_that_a_cure_frees_heal_at_the_pace_of_their_type():
    table = Table().do(AddWound(5, type=CUT, injury=5, permanent=5)).do(Cure(5, Part.BODY))
    assert points(table.wait(DAY - 1)) == {1: (0, 4)}
