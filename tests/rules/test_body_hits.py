import pytest

from rules.actions import DamageType, Hit, Part
from rules.body import views
from rules.body.actions import Bind, Cure, Exert, SetPace, Stabilise
from rules.body.charts import doubles, sphere, square
from rules.body.state import Pace
from rules.health import Condition, Kind, Refused, Severity
from tests.rules.body_table import Table

SHARES = {"injury_percent": [50], "permanent_percent": [50], "deadly_percent": [50]}


def test_the_charts_give_their_printed_values():
    assert [doubles(n) for n in (0, 1, 2, 3, 4, 7, 115_200, -3)] == [0, 1, 2, 2, 3, 3, 17, -2]
    assert [sphere(n) for n in (0, 8, 9, 10, 15, 42, 43, 10**6, -15)] == [0, 8, 8, 9, 10, 13, 14, 36, -10]
    assert [square(n) for n in (63, 64)] == [7, 8]


def test_a_hit_that_costs_only_vp_rolls_nothing_even_by_surprise():
    table = Table(vp=5, special=False).do(Hit(5, surprise=True))
    assert (table.state.vp_lost, table.state.wounds) == (5, ())


def test_damage_can_be_sent_past_vp():
    table = Table(vp=5).do(Hit(3, past_vp=True))
    assert (table.state.vp_lost, table.losses()) == (0, (3, 0))


@pytest.mark.parametrize(("loss", "split"), [(1, (1, 0)), (10, (1, 9)), (11, (2, 9)), (13, (2, 11))])
def test_a_tenth_of_a_penetrating_loss_is_bludgeoning(loss, split):
    assert Table(body_dp=20).cut(loss).losses() == split


def test_an_injury_roll_needs_some_score_at_zero_or_less():
    assert Table().bruise(9).used == {}
    assert "injury" in Table().bruise(10).used
    assert Table().bruise(7, Part.LEFT_ARM).cut(2, penetration=2).roll("injury").target == 2


def test_a_character_who_is_not_special_rolls_on_every_loss():
    assert Table(special=False).bruise(1).roll("injury").target == -1


@pytest.mark.parametrize(
    ("faces", "injuries", "saves"),
    [
        ([8, 8], [], False),
        ([8, 7], [], True),
        ([7, 6], [], True),
        ([6, 6], [(7, 0, 0)], True),
        ([5, 5], [(7, 0, 0)], True),
        ([5, 4], [(7, 4, 0)], True),
        ([4, 3], [(7, 4, 0)], True),
        ([3, 3], [(7, 4, 2)], True),
    ],
)
def test_each_depth_of_injury_begins_three_points_lower(faces, injuries, saves):
    # Body −4: the Injury Roll is 3 + 9, and Resist Death cancels the pool.
    table = Table().cut(14, penetration=9, injury=faces, **SHARES)
    assert (table.injuries, "injury_save" in table.used) == (injuries, saves)
    assert (Condition.DYING in table.conditions) == (faces == [3, 3])


def test_the_save_after_an_injury_roll_is_made_on_a_tie():
    def falls(faces, **house):
        table = Table(house).cut(14, penetration=9, injury=[8, 7], injury_save=faces)
        return Condition.UNCONSCIOUS in table.conditions

    assert (falls([2, 2]), falls([2, 3])) == (False, True)
    assert (falls([4], injury_save_on_d100=True), falls([5], injury_save_on_d100=True)) == (False, True)


def test_the_d100_save_takes_the_whole_penalty():
    table = Table({"injury_save_on_d100": True}, willpower=50).bruise(25, injury=[6, 6])
    assert table.roll("injury_save").target == 50 + 10 - 3 - 15


def test_a_limb_knocks_nobody_out_without_a_deadly_injury():
    assert Table().cut(9, Part.LEFT_ARM, 6, injury=[1, 1], **SHARES).used.keys() == {"injury", "injury_percent"}


@pytest.mark.parametrize(("loss", "destroyed"), [(7, False), (8, True)])
def test_a_deadly_injury_makes_a_limb_useless_and_destroys_it_past_its_maximum(loss, destroyed):
    table = Table().cut(loss, Part.LEFT_ARM, 12, injury=[1, 1], **{name: [100] for name in SHARES})
    assert (table.part(Part.LEFT_ARM).useless, table.part(Part.LEFT_ARM).destroyed) == (True, destroyed)
    assert Condition.DYING not in table.conditions
    assert ("injury_save" in table.used, "knockout_save" in table.used) == (True, destroyed)
    assert table.do(Stabilise()).part(Part.LEFT_ARM).useless == destroyed
    assert table.do(Cure(loss - 1, Part.LEFT_ARM)).part(Part.LEFT_ARM).destroyed == destroyed
    assert not table.do(Cure(1, Part.LEFT_ARM)).part(Part.LEFT_ARM).useless


def test_a_knockout_needs_a_loss_above_the_maximum():
    assert "knockout_save" not in Table().bruise(10).used
    assert Table().bruise(11, knockout_save=[5, 5]).conditions == set()
    assert Table().bruise(11, knockout_save=[5, 6]).conditions == {Condition.UNCONSCIOUS}


def test_the_unconscious_keep_a_daily_pace_and_cannot_act():
    table = Table().do(SetPace(Pace.AWAKE, 3)).wait(600)
    table.do(Hit(1, part=Part.LEFT_LEG, surprise=True), knockout_save=[6, 6])
    assert (table.state.pace, table.ep_lost) == (Pace.DAILY, (1, 0, 0))
    for action in (Exert(1), SetPace(Pace.ASLEEP)):
        with pytest.raises(Refused, match="unconscious"):
            table.do(action)


def test_a_second_blow_does_not_restart_the_minute_of_unconsciousness():
    table = Table().do(Hit(1, surprise=True), knockout_save=[9, 9]).wait(30).do(Hit(1, surprise=True))
    assert table.wait(30).conditions == set()


def test_a_part_bleeds_only_below_zero_and_with_penetrating_loss():
    assert Table().cut(7, Part.LEFT_ARM).conditions == set()
    assert Table().bruise(8, Part.LEFT_ARM).conditions == set()
    assert Table().cut(8, Part.LEFT_ARM).do(Bind()).bruise(1, Part.LEFT_ARM).conditions == {Condition.BLEEDING}


def test_a_hit_leaves_one_record_and_no_outcome_repeats_its_cause():
    table = Table().wait(5).cut(14, penetration=9, injury=[5, 4], **SHARES)
    (wound,) = table.state.wounds
    assert (wound.taken_at, wound.points, wound.cause) == (5, 14, "Spear")
    assert (wound.type, wound.severity) == (DamageType.PENETRATING, Severity.PERMANENT)
    assert all(each.wound == 1 and each.score == -4 and "Spear" not in each.text for each in table.outcomes)
    assert table.outcomes[0].kind is Kind.HURT


def test_penalties_add_ep_body_and_head_and_list_each_limb():
    table = Table(resist_death=30).bruise(13).bruise(8, Part.HEAD).bruise(9, Part.LEFT_LEG).do(Exert(40))
    shown = {each.key: each.value for each in views.penalties(table.profile, table.state)}
    assert shown == {"penalty": -15, "pool": -10, "left_leg_penalty": -1}


def test_damage_past_the_limit_is_refused():
    with pytest.raises(Refused, match="1,000,000"):
        Table().bruise(1_000_001)
