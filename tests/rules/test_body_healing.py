from random import Random

import pytest

from rules.actions import AddWound, Care, DamageType, Heal, Hit, Part
from rules.body.actions import Cure, DeclareDead, Exert, Resize, Revive, Stabilise, TakeDisability, Wake
from rules.body.state import Disability
from rules.calendar import DAY, HOUR, LONGEST_PASS
from rules.health import Condition, Kind, Refused
from tests.rules.body_table import Table

CUT = DamageType.PENETRATING


def knocked_out(table):
    return table.do(Hit(1, part=Part.LEFT_LEG, surprise=True), injury=[10, 10], knockout_save=[10, 10])


def left(table):
    return [wound.left for wound in table.state.wounds]


def test_a_bludgeoning_point_takes_an_hour_and_a_penetrating_one_a_day():
    table = Table().cut(5)
    assert [table.wait(seconds).losses() for seconds in (HOUR - 1, 1, 23 * HOUR - 1, 1)] == [
        (1, 4),
        (0, 4),
        (0, 4),
        (0, 3),
    ]


def test_care_doubles_the_speed():
    assert Table().bruise(5).do(Care(True)).wait(2 * HOUR).losses() == (1, 0)


def test_a_loss_sets_back_only_its_own_parts_meter():
    table = Table().bruise(2).bruise(2, Part.HEAD).wait(HOUR - 1).bruise(1).wait(1)
    assert (table.losses(), table.losses(Part.HEAD)) == ((3, 0), (1, 0))


def test_the_point_that_an_injury_frees_goes_to_penetrating_loss_in_the_same_instant():
    table = Table().do(AddWound(5, type=CUT, injury=5)).wait(7 * DAY - 1)
    assert (table.losses(), table.wait(1).losses(), table.injuries) == ((1, 4), (1, 3), [(4, 0, 0)])


def test_the_oldest_wound_heals_first_as_far_as_its_injury_allows():
    table = Table().do(AddWound(4, injury=3, permanent=2)).do(AddWound(3, injury=1)).wait(2 * HOUR)
    assert left(table) == [3, 2]
    assert left(table.wait(7 * DAY)) == [2, 1]
    assert left(table.wait(7 * DAY)) == [2]
    assert [(each.wound, each.at) for each in table.outcomes if each.kind is Kind.HEALED] == [(2, 14 * DAY)]


@pytest.mark.parametrize("seed", range(30))
def test_years_at_once_heal_each_wound_as_week_by_week_does(seed):
    def wounded():
        random = Random(seed)
        house = {
            "injury_days": random.choice([1, 2, 7]),
            "penetrating_hours": random.choice([6, 24, 36, 72]),
            "bludgeoning_minutes": random.choice([60, 720, 4320]),
        }
        table = Table(house, body_dp=5000)
        for _ in range(3):
            permanent, injury, points = sorted(random.randint(1, 300) for _ in range(3))
            table.do(AddWound(points, type=random.choice(list(DamageType)), injury=injury, permanent=permanent))
        return table

    slow = wounded()
    for _ in range(70):
        slow.wait(7 * DAY)
    assert wounded().wait(490 * DAY).state == slow.state


def test_a_million_points_heal_over_a_thousand_years_in_two_outcomes():
    table = Table().do(AddWound(10**6, injury=600_000)).wait(LONGEST_PASS)
    assert (table.losses(), len(table.outcomes)) == ((600_000 - 365_250 // 7, 0), 2)


def test_the_unconscious_wake_once_every_score_is_above_zero():
    table = knocked_out(Table().bruise(5).bruise(9, Part.LEFT_ARM))
    assert (table.wait(3 * HOUR - 1).conditions, table.wait(1).conditions) == ({Condition.UNCONSCIOUS}, set())


def test_they_also_wake_with_body_and_head_healed_to_their_permanent_points():
    table = knocked_out(Table().do(AddWound(4, injury=2, permanent=2)).bruise(20, Part.LEFT_ARM))
    assert (table.wait(2 * HOUR - 1).conditions, table.wait(1).conditions) == ({Condition.UNCONSCIOUS}, set())


def test_permanent_points_that_keep_the_body_at_zero_keep_them_unconscious():
    table = knocked_out(Table().do(AddWound(10, injury=10, permanent=10))).wait(LONGEST_PASS)
    assert (table.conditions, table.do(Wake()).conditions) == ({Condition.UNCONSCIOUS}, set())


def test_a_heal_wakes_at_once_but_not_within_the_first_minute():
    assert knocked_out(Table().bruise(10)).wait(59).do(Heal(1)).conditions == {Condition.UNCONSCIOUS}
    assert knocked_out(Table().bruise(10)).wait(60).do(Heal(1)).conditions == set()


def test_a_heal_takes_penetrating_first_and_stops_at_permanent_points():
    table = Table(body_dp=30).do(AddWound(20, type=CUT, injury=10, permanent=1))
    assert (table.do(Heal(12)).losses(), table.injuries) == ((2, 6), [(8, 1, 0)])
    assert (table.do(Heal(99)).losses(), table.injuries) == ((1, 0), [(1, 1, 0)])


def test_a_cure_takes_the_oldest_injury_first_and_frees_its_dp_to_heal():
    table = Table().do(AddWound(3, injury=3, permanent=2)).do(AddWound(4, injury=4, permanent=4, deadly=4))
    assert (table.do(Cure(3, Part.BODY)).injuries, table.losses()) == ([(1, 0, 0), (3, 3, 3)], (7, 0))
    assert table.do(Stabilise()).wait(DAY).losses() == (4, 0)


def test_a_disability_is_one_point_stronger_and_takes_no_deadly_points():
    table = Table().do(AddWound(5, part=Part.HEAD, injury=5, permanent=5, deadly=1))
    with pytest.raises(Refused, match="Deadly"):
        table.do(TakeDisability(Part.HEAD, "Blindness"))
    table.do(Stabilise()).do(TakeDisability(Part.HEAD, "Blindness"))
    assert (table.state.disabilities, table.injuries) == ((Disability("Blindness", 6),), [])
    assert table.do(Cure(2, disability="Blindness")).state.disabilities == (Disability("Blindness", 4),)
    assert table.do(Cure(9, disability="Blindness")).state.disabilities == ()


@pytest.mark.parametrize("cure", [Cure(1), Cure(1, Part.BODY), Cure(1, disability="Limp"), Cure(1, Part.BODY, "Limp")])
def test_a_cure_with_nothing_to_work_on_is_refused(cure):
    with pytest.raises(Refused):
        Table().do(cure)


def test_a_resize_rounds_half_up_trims_the_newest_injury_and_leaves_ep_and_vp():
    table = Table(vp=4).bruise(4).do(Exert(7)).do(AddWound(3, injury=3)).do(AddWound(3, injury=3, permanent=3))
    table.do(Resize(5))
    assert (table.losses(), table.injuries) == ((3, 0), [(2, 0, 0), (1, 1, 0)])
    assert (table.state.vp_lost, table.ep_lost) == (4, (7, 0, 0))


def test_a_resize_can_be_told_the_old_size():
    assert Table(body_dp=20).bruise(4).do(Resize(20, old_body_dp=10)).losses() == (8, 0)


def test_the_dead_stay_as_they_are_until_revived():
    table = Table().cut(12).do(DeclareDead()).wait(30 * DAY)
    assert (table.conditions, table.losses()) == ({Condition.DEAD}, (2, 10))
    with pytest.raises(Refused, match="dead"):
        table.do(Heal(1))
    assert table.do(Revive()).conditions == {Condition.UNCONSCIOUS}
