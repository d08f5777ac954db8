import pytest

from rules.body.actions import Exert, Returns, SetPace
from rules.body.state import Health, Pace
from rules.calendar import DAY, HOUR, LONGEST_PASS, MINUTE
from rules.health import Condition
from tests.rules.body_table import Table


def awake(row, **numbers):
    return Table(**{"ep": 1000, **numbers}).do(SetPace(Pace.AWAKE, row))


def test_time_leaves_a_rested_body_as_it_was():
    table = Table().wait(LONGEST_PASS)
    assert (table.state, table.outcomes) == (Health(), ())


@pytest.mark.parametrize(("spent_at", "first_return"), [(0, 24), (11, 24), (12, 36)])
def test_the_round_of_an_exertion_returns_nothing(spent_at, first_return):
    table = Table().wait(spent_at).do(Exert(5))
    assert table.wait(first_return - spent_at - 1).ep_lost == (5, 0, 0)
    assert table.wait(1).ep_lost == (3, 0, 0)


def test_vp_returns_from_the_second_minute_after_a_hit():
    table = Table(vp=9).bruise(5)
    assert (table.wait(119).state.vp_lost, table.wait(1).state.vp_lost) == (5, 4)


@pytest.mark.parametrize(("spent", "hour"), [(9, 0), (10, 1), (11, 1), (25, 2)])
def test_each_ten_of_round_ep_recovered_costs_an_hour_ep(spent, hour):
    assert Table().do(Exert(spent)).wait(5 * MINUTE).ep_lost == (0, hour, 0)


@pytest.mark.parametrize(("pace", "left"), [(Pace.DAILY, 16), (Pace.ASLEEP, 8), (Pace.AWAKE, 20)])
def test_hour_ep_returns_by_the_pace(pace, left):
    assert Table().do(SetPace(pace)).do(Exert(20, Returns.HOUR)).wait(3 * HOUR).ep_lost == (0, left, 0)


def test_sleep_ends_eight_hours_after_it_began_however_often_it_is_chosen():
    table = Table().do(SetPace(Pace.ASLEEP)).wait(HOUR).do(SetPace(Pace.ASLEEP)).wait(7 * HOUR - 1)
    assert (table.state.pace, table.wait(1).state.pace) == (Pace.ASLEEP, Pace.DAILY)


@pytest.mark.parametrize(
    ("row", "lost"), [(1, (0, 0, 0)), (2, (0, 0, 1)), (3, (0, 0, 6)), (4, (60, 0, 0)), (6, (600, 0, 0))]
)
def test_an_hour_on_a_row_costs_what_the_chart_says(row, lost):
    assert awake(row).wait(HOUR).ep_lost == lost


def test_held_ep_turns_to_hour_ep_at_each_full_day():
    table = awake(2)
    assert table.wait(DAY - 1).ep_lost == (0, 15, 23)
    assert table.wait(1).ep_lost == (0, 16 + 24, 0)


def test_setting_the_same_row_ends_the_old_one():
    table = awake(3).wait(19 * MINUTE).do(SetPace(Pace.AWAKE, 3))
    assert (table.wait(10 * MINUTE - 1).ep_lost, table.wait(1).ep_lost) == ((1, 0, 0), (1, 0, 1))


def test_hours_awake_cost_from_the_end_of_the_ninth():
    table = awake(0)
    assert (table.wait(9 * HOUR - 1).ep_lost, table.wait(1).ep_lost) == ((0, 0, 0), (0, 1, 0))


def test_an_exertion_makes_its_hour_energetic():
    assert awake(0).wait(8 * HOUR + 5).do(Exert(1)).wait(2 * HOUR).ep_lost == (0, 4 + 1, 0)


def test_a_row_in_force_at_an_hours_first_instant_counts_for_it():
    table = awake(0).wait(8 * HOUR - 1).do(SetPace(Pace.AWAKE, 3)).wait(1).do(SetPace(Pace.AWAKE, 0))
    assert table.wait(HOUR).ep_lost == (0, 2, 0)


def test_a_tired_character_stays_up_on_a_tie():
    assert Table().do(Exert(29)).wait(12).conditions == set()
    table = Table().do(Exert(30)).wait(12, sleep_save=[20])
    assert (table.state.pace, table.conditions) == (Pace.DAILY, {Condition.TIRED})
    assert Table().do(Exert(30)).wait(12, sleep_save=[21]).state.pace == Pace.ASLEEP


def test_nobody_drops_off_while_active():
    assert awake(4, ep=30).wait(59 * MINUTE).state.row == 4


def test_a_character_collapses_at_minus_their_maximum():
    table = awake(5, ep=30, willpower=500)
    assert (table.wait(60 * 12 - 1).state.row, table.wait(1).state.row) == (5, 0)
    # Resting begins within that same instant, in time for its return.
    assert table.ep_lost == (58, 1, 0)
    assert Table().do(Exert(60)).do(SetPace(Pace.AWAKE, 3)).state.row == 0


def test_a_files_faces_are_used_up_even_by_saves_that_cannot_fail():
    table = Table(willpower=200).do(Exert(30, Returns.HOUR)).wait(60, seed=1, sleep_save=[100, 100])
    assert (table.used, table.state.pace) == ({"sleep_save": [100, 100]}, Pace.DAILY)


@pytest.mark.parametrize("willpower", [10, 10**6])
@pytest.mark.parametrize("row", [0, 1, 2, 3, 4, 10**6])
def test_a_thousand_years_after_a_million_ep_take_few_outcomes(row, willpower):
    table = awake(row, willpower=willpower).do(Exert(10**6)).do(Exert(10**6, Returns.HOUR)).wait(LONGEST_PASS, seed=1)
    assert table.ep_lost == (0, 0, 0)
    assert len(table.outcomes) < 120


@pytest.mark.parametrize("cost", [0, 1])
def test_nobody_drops_off_in_a_round_of_fighting(cost):
    table = Table().do(Exert(35)).do(SetPace(Pace.ASLEEP)).do(Exert(cost, in_a_fight=True))
    assert table.wait(12).state.pace is Pace.DAILY
    assert table.wait(12, sleep_save=[90]).state.pace is Pace.ASLEEP
