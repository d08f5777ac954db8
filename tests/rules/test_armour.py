from dataclasses import replace
from fractions import Fraction

from rules.actions import Hit, Part
from rules.armour import armour_for
from rules.body.objects import ObjectRules, Thing, split_hit
from rules.damage import Damage
from rules.dice import Dice
from rules.energion.wounds import Health, OnePool, Profile
from rules.house import HouseRules
from rules.items import Item
from rules.rulesets import MEN_AND_SUPERMEN
from tests.rules.body_table import Table
from tests.rules.people import hero

MAIL = Item("Mail", Fraction(9), worn=True, protection=3, covers=(Part.BODY, Part.LEFT_ARM))
IN_MAIL = (("Mail", 3),)


def test_only_what_is_worn_and_covers_the_part_protects_it():
    useless = [replace(MAIL, worn=False), replace(MAIL, carried=False), replace(MAIL, quantity=0)]
    assert armour_for([replace(MAIL, quantity=2), *useless]) == IN_MAIL
    assert armour_for([MAIL], Part.HEAD) == ()


def test_armour_comes_off_before_vp_as_a_step_of_its_own():
    table = Table(vp=4).do(Hit(10, armour=(*IN_MAIL, ("Coat", 1))))
    assert (table.state.vp_lost, table.losses()) == (4, (2, 0))
    assert [(each.text, each.label) for each in table.outcomes[:2]] == [
        ("Mail stops 3 of 10 damage, leaving 7.", "house"),
        ("Coat stops 1 of 7 damage, leaving 6.", "house"),
    ]


def test_a_hit_that_armour_stops_costs_nothing_and_rolls_nothing():
    table = Table(vp=4).do(Hit(3, surprise=True, armour=IN_MAIL))
    assert (table.state.vp_lost, table.state.wounds, len(table.outcomes)) == (0, (), 1)


def test_armour_counts_under_one_pool():
    results = [OnePool().act(Profile(30, 0), Health(), Hit(n, armour=IN_MAIL), 0, Dice(None)) for n in (2, 10)]
    assert [result.state.damage_taken for result in results] == [0, 7]
    assert all(result.outcomes[0].text.startswith("Mail stops") for result in results)


def test_an_objects_armour_comes_off_once_before_its_operators_vp():
    shares, rest = split_hit(Hit(10, armour=IN_MAIL), [2, 2])
    assert (shares, ObjectRules().act(Thing(20), Damage(), rest, 0, Dice(None)).state.damage_taken) == ((2, 2), 3)
    assert split_hit(Hit(5, armour=IN_MAIL), [9])[0] == (2,)


def test_a_men_and_supermen_characters_items_change_no_figure():
    sheets = [MEN_AND_SUPERMEN.sections(each, HouseRules()) for each in (hero(), hero(items=(MAIL,)))]
    assert sheets[0] == sheets[1]
