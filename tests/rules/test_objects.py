import pytest

from rules.actions import Heal, Hit
from rules.body.actions import LoseVP
from rules.body.objects import ObjectRules, Thing, share_vp_loss, split_hit
from rules.calendar import DAY
from rules.damage import Damage
from rules.dice import Dice
from rules.health import Condition
from tests.rules.body_table import Table


@pytest.mark.parametrize(
    ("damage", "vp", "shares"),
    [
        (5, [9, 9], (3, 2)),
        (8, [1, 9, 0, 9], (1, 4, 0, 3)),
        (99, [2, 3], (2, 3)),
        (4, [], ()),
        (10**6, [10**6, 10**6], (500_000, 500_000)),
    ],
)
def test_operators_lose_a_point_each_in_turn(damage, vp, shares):
    assert share_vp_loss(damage, vp) == shares


def test_an_object_takes_what_its_operators_cannot():
    assert split_hit(Hit(9), [2, 3]) == ((2, 3), Hit(4))
    assert split_hit(Hit(9, past_vp=True), [2, 3]) == ((0, 0), Hit(9, past_vp=True))


def test_an_operators_loss_never_reaches_their_body():
    table = Table(vp=3).do(LoseVP(5))
    assert (table.state.vp_lost, table.losses()) == (3, (0, 0))


def test_an_object_is_wrecked_at_zero_until_it_is_repaired():
    rules, cart = ObjectRules(), Thing(12)
    state = rules.act(cart, Damage(), Hit(12), 0, Dice(None)).state
    state = rules.pass_time(cart, state, 0, 99 * DAY, Dice(None)).state
    assert rules.conditions(cart, state) == (Condition.WRECKED,)
    assert rules.conditions(cart, rules.act(cart, state, Heal(1), 0, Dice(None)).state) == ()
