import pytest

from rules.actions import AddWound, AmendWound, Hit, Part, StrikeWound
from rules.body.actions import Adjust, Adjustable
from rules.dice import Dice
from rules.energion.wounds import Health, OnePool, Profile
from rules.health import Condition, Kind, Refused, Severity
from tests.rules.body_table import Table


def one_pool(*actions):
    state = Health()
    for action in actions:
        result = OnePool().act(Profile(30, 10_000), state, action, 100, Dice(None))
        state = result.state
    return result


def test_an_old_wound_takes_its_place_by_date():
    table = Table().bruise(2).do(AddWound(3, taken_at=-500, injury=1))
    assert [(each.number, each.severity) for each in table.state.wounds] == [(2, Severity.INJURY), (1, Severity.WOUND)]
    assert table.losses() == (5, 0)


def test_striking_out_takes_back_the_loss_and_the_bleeding():
    table = Table().bruise(3).cut(11).do(StrikeWound(2))
    assert (table.losses(), table.conditions) == ((3, 0), set())
    assert [each.kind for each in table.outcomes if each.wound == 2] == [Kind.STRUCK]


def test_deadly_points_written_in_or_out_start_and_end_dying():
    table = Table().do(AddWound(4, injury=3, permanent=2, deadly=1))
    assert table.conditions == {Condition.DYING}
    assert table.do(AmendWound(1, deadly=0)).conditions == set()
    assert table.state.wounds[0].severity is Severity.PERMANENT


def test_striking_out_what_destroyed_a_limb_restores_it():
    table = Table().do(AddWound(1, part=Part.LEFT_ARM, injury=1, permanent=1))
    assert table.do(AddWound(8, part=Part.LEFT_ARM, injury=8, permanent=8, deadly=8)).part(Part.LEFT_ARM).destroyed
    assert not table.do(StrikeWound(2)).part(Part.LEFT_ARM).useless


def test_amending_changes_only_what_is_given():
    (wound,) = Table().bruise(4).do(AmendWound(1, points=6, cause="A fall")).state.wounds
    assert (wound.points, wound.left, wound.cause, wound.taken_at) == (6, 6, "A fall", 0)


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (AddWound(0), "from 1"),
        (AddWound(3, taken_at=1), "later than"),
        (AddWound(3, injury=4), "at most 3"),
        (AddWound(3, injury=-1), "below 0"),
        (AmendWound(1, permanent=1), "inside the Injury"),
        (AmendWound(1, injury=2, permanent=1, deadly=2), "at most 1"),
        (StrikeWound(7), "no open wound"),
        (Adjust(Adjustable.VP, 0, " "), "reason"),
        (Adjust(Adjustable.HELD_EP, 2, "Tidying"), "rows 1 to 3"),
    ],
)
def test_nonsense_is_refused_with_a_reason(action, why):
    with pytest.raises(Refused, match=why):
        Table().bruise(4).do(action)


def test_adjusting_dp_keeps_the_records_in_step():
    table = Table().cut(5).do(Adjust(Adjustable.BLUDGEONING, 3, "Miscounted"))
    assert (table.losses(), [each.left for each in table.state.wounds]) == ((3, 4), [5, 2])
    table.do(Adjust(Adjustable.BLUDGEONING, 0, "Miscounted again"))
    assert (table.losses(), [each.left for each in table.state.wounds]) == ((0, 4), [4])


def test_one_pool_takes_the_same_corrections_but_no_injuries():
    assert one_pool(Hit(5), AddWound(4, taken_at=0), AmendWound(1, points=2)).state.damage_taken == 6
    assert [each.ends for each in one_pool(Hit(40), StrikeWound(1)).outcomes] == [None, Condition.DEAD]
    with pytest.raises(Refused, match="no Injuries"):
        one_pool(AddWound(4, injury=1))
