import pytest

from rules.actions import Heal, Part
from rules.body.actions import Bind, Exert, FirstAid, Stabilise
from rules.calendar import DAY, HOUR
from rules.dice import DiceNeeded
from rules.health import Condition
from tests.rules.body_table import Table

ARM = Part.LEFT_ARM


def the_books_arm(**numbers):
    return Table(constitution=15, **numbers).cut(10, ARM)


def next_roll(table):
    with pytest.raises(DiceNeeded) as needed:
        table.wait(DAY)
    return needed.value.at


def test_the_books_arm_and_the_head_lose_a_point_each():
    table = the_books_arm().wait(60, bleeding=[10, 9])
    assert (table.roll("bleeding").target, table.losses(ARM), table.losses(Part.HEAD)) == (16, (1, 10), (0, 1))
    assert [(each.part, each.left, each.cause) for each in table.state.wounds] == [
        (ARM, 11, "Spear"),
        (Part.HEAD, 1, "Bleeding"),
    ]


@pytest.mark.parametrize(("hit_at", "first"), [(0, 60), (59, 60), (60, 120)])
def test_the_first_roll_is_on_the_next_whole_minute(hit_at, first):
    assert next_roll(Table().wait(hit_at).cut(10, ARM)) == first


def test_the_interval_doubles_on_a_roll_made_by_eight():
    assert next_roll(the_books_arm().wait(60, bleeding=[4, 5])) == 120
    assert next_roll(the_books_arm().wait(60, bleeding=[4, 4])) == 180


def test_a_failure_by_one_costs_the_body_alone():
    table = the_books_arm(vp=0).wait(60, bleeding=[9, 8])
    assert (table.losses(), table.losses(ARM)) == ((0, 1), (1, 9))


def test_low_ep_and_body_count_in_the_target_but_the_head_does_not():
    table = the_books_arm(willpower=200).bruise(12).bruise(9, Part.HEAD).do(Exert(41)).wait(60, bleeding=[1, 1])
    # Three returns come before the roll. They pay back 6 round EP and cost 1 hour EP, which leaves −6.
    assert table.roll("bleeding").target == 16 - (6 + 2)


def test_parts_roll_in_their_listed_order():
    table = Table().cut(9, Part.RIGHT_LEG).cut(6, Part.NECK).wait(60, bleeding=[5, 5, 5, 5])
    assert [each.part for each in table.outcomes if each.roll] == [Part.NECK, Part.RIGHT_LEG]


def test_blood_loss_above_doubles_of_resist_death_makes_an_injury_of_its_own():
    # Body −4: the target is 9 − 4 + 10 − 4 = 11.
    assert "injury" not in Table().cut(14).wait(60, bleeding=[9, 9]).used
    # Body −5: the target is 10, and failing by 8 costs 4.
    table = Table().cut(15).wait(60, bleeding=[9, 9], injury=[4, 4], injury_percent=[50], injury_save=[1, 1])
    assert [(each.left, each.injury, each.cause) for each in table.state.wounds] == [
        (15, 0, "Spear"),
        (4, 2, "Bleeding"),
    ]


def test_a_part_drained_below_zero_bleeds_from_the_next_minute():
    table = the_books_arm().bruise(10).wait(60, bleeding=[9, 8])
    assert (table.part().bleeding_every, next_roll(table)) == (1, 120)


@pytest.mark.parametrize(("loss", "dying"), [(109, False), (110, True)])
def test_bleeding_past_ten_times_the_maximum_is_dying(loss, dying):
    # The target is 17 − 7 + 10 − 16 or 17, and each roll fails by 1.
    table = Table(constitution=100, resist_death=99).cut(loss).wait(60, bleeding=[2, 2] if dying else [2, 3])
    assert (table.part().lost, Condition.DYING in table.conditions) == (loss + 1, dying)


def test_the_dying_stand_still_until_stabilised():
    shares = {"injury_percent": [10], "permanent_percent": [10], "deadly_percent": [10]}
    table = Table(vp=4).cut(24, penetration=9, injury=[1, 1], **shares).wait(90 * DAY)
    assert (table.losses(), table.state.vp_lost, table.outcomes) == ((2, 18), 4, ())
    assert (table.do(Stabilise()).conditions, table.injuries) == ({Condition.UNCONSCIOUS}, [(2, 1, 0)])


def test_with_more_blood_only_penetrating_loss_counts_at_zero_or_more():
    table = Table({"more_blood": True}, body_dp=16).bruise(7).cut(4).wait(60, bleeding=[9, 8])
    assert table.roll("bleeding").target == 9 - 2 + 10
    assert table.do(Heal(2)).conditions == {Condition.BLEEDING}
    assert table.do(Heal(1)).conditions == set()


def test_healing_to_zero_stops_the_bleeding():
    assert the_books_arm().do(Heal(2, part=ARM)).conditions == {Condition.BLEEDING}
    assert the_books_arm().do(Heal(3, part=ARM)).conditions == set()


def test_nothing_heals_while_any_part_bleeds():
    table = the_books_arm().bruise(1).wait(63 * 60, bleeding=[1] * 12)
    assert table.wait(2399).losses() == (1, 0)
    assert table.wait(1).losses() == (0, 0)


def test_first_aid_fails_on_a_tie_and_gets_harder_with_each_try():
    table = the_books_arm().do(FirstAid(ARM, 60), first_aid=[51])
    assert table.do(FirstAid(ARM, 60), first_aid=[41]).part(ARM).bleeding_every == 1
    assert table.do(FirstAid(ARM, 60), first_aid=[30]).part(ARM).bleeding_every == 2
    assert table.cut(1, ARM).do(FirstAid(ARM, 60), first_aid=[99]).roll("first_aid").target == 51


def test_first_aid_leaves_the_roll_that_is_already_due():
    table = the_books_arm().do(FirstAid(ARM, 1), first_aid=[1])
    assert next_roll(table) == 60
    assert next_roll(table.wait(60, bleeding=[6, 6])) == 180


def test_first_aid_always_fails_on_100_and_is_not_rolled_with_no_chance():
    assert the_books_arm().do(FirstAid(ARM, 500), first_aid=[100]).part(ARM).bleeding_every == 1
    assert the_books_arm().do(FirstAid(ARM, 0)).used == {}


def test_binding_stops_one_part_or_all():
    table = the_books_arm().cut(9, Part.LEFT_LEG).do(Bind(ARM))
    assert (table.part(ARM).bleeding_every, table.part(Part.LEFT_LEG).bleeding_every) == (None, 1)
    assert table.do(Bind()).wait(HOUR).conditions == set()
