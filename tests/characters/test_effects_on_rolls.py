"""Effects on chances, damage and armour."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from campaign.access import Viewer
from characters.belongings.operations import add_effect
from characters.models import Character
from characters.sheet import Sheet, sheet_for
from rules.actions import Hit, Part
from rules.armour import armour_for
from rules.dice import Dice
from rules.effects import Change, Effect
from rules.house import HouseRules
from rules.items import Item
from rules.play import rolling
from rules.play.chances import chance_of
from rules.play.requests import Avoid, Avoidance, TypedDice
from rules.play.saved import Use
from rules.powers import Power
from rules.rulesets import ENERGION
from rules.skills import Skill, SkillKind
from tests.reading import form_data, text_of
from tests.table import url

SWORDPLAY = Skill("Sword", SkillKind.COMBAT, 4, Use("40 + 5 * Level"))
SNEAK = Skill("Sneak", SkillKind.COVERT, 1, Use("30"))
SWORD = Item("Sword", Fraction(1), roll=Use("Chance[Sword]", "2d6"))
SABRE = Item("Sabre", Fraction(1), roll=Use("Chance[Sword] - 5", "1d8"))
BOLT = Power("Bolt", 3, Use(damage="1d6 + Level"))
MAIL = Item("Mail", Fraction(9), worn=True, protection=3, covers=(Part.BODY,))


def effect(name="Bless", **amounts):
    return Effect(name, tuple(Change(target, amount) for target, amount in amounts.items()))


def under(*effects):
    character = replace(ENERGION.specimen, skills=(SWORDPLAY, SNEAK), items=(SWORD, SABRE), effects=effects)
    return Sheet("Ana", ENERGION, HouseRules(), character, ENERGION.wounds.state_type(), powers=(BOLT,))


def request_of(carrier):
    return carrier.roll.request(carrier.name, level=getattr(carrier, "level", None))


@pytest.mark.parametrize(
    ("target", "chances"),
    [
        ("all_chances", [70, 40, 70, 65]),
        ("all_attacks", [60, 30, 70, 65]),
        ("Chance[sword]", [70, 30, 70, 65]),
        ("Chance[Sabre]", [60, 30, 60, 65]),
        ("Damage[Sword]", [60, 30, 60, 55]),
    ],
)
def test_an_effect_counts_once_in_each_chance_that_it_reaches_as_shown_and_as_rolled(target, chances):
    sheet = under(effect(**{target: 10}))
    carriers = (SWORDPLAY, SNEAK, SWORD, SABRE)
    assert [sheet.roll_of(each).chance for each in carriers] == chances
    assert [chance_of(sheet.roller, request_of(each)).figure.value for each in carriers] == chances


def test_all_chances_includes_an_avoidance_but_never_a_chance_of_nothing():
    sheet = under(effect(all_chances=10))
    assert chance_of(sheet.roller, Avoid(Avoidance.AREA)).figure.value == sheet.figures["avoid_area"].value + 10
    hopeless = Item("Broken bow", Fraction(1), roll=Use("0"))
    assert sheet.roll_of(hopeless).chance == chance_of(sheet.roller, request_of(hopeless)).figure.value == 0


def test_damage_is_raised_by_name_in_the_working_and_in_the_dice_that_are_shown():
    sheet = under(effect("Rage", all_damage=2), effect(**{"Damage[Sabre]": 1}))
    assert [sheet.roll_of(each).damage for each in (SWORD, SABRE, BOLT)] == ["2d6+2", "1d8+3", "1d6+5"]
    assert (sheet.roll_of(SABRE).least, sheet.roll_of(SABRE).most) == (4, 11)

    def thrown(request, **faces):
        return rolling.roll(sheet.roller, request, Dice(Random(0), faces)).amount

    cut = thrown(request_of(SABRE), chance=[2], damage_d8=[4])
    assert (cut.shown, [term.name for term in cut.shown_terms]) == ("7", ["1d8", "Rage", "Bless"])
    assert thrown(request_of(BOLT), total_d6=[1]).shown == "6"
    assert thrown(TypedDice("1d6"), total_d6=[1]).shown == "1"


def test_a_uses_own_effect_is_shown_for_its_user_under_none():
    might = Power("Might", 1, Use(cost="ST / 50", paid_with="Mana", effect=(("ST", "ST / 2"),), effect_name="Might"))
    assert str(under(effect(ST=50)).roll_of(might)) == "Might (Strength +50), costs 3 × Mana"


def test_an_effect_armours_every_part_and_one_that_weakens_stops_at_nothing():
    field = effect("Force field", all_armour=4)
    assert armour_for([MAIL], Part.BODY, (field,)) == (("Force field", 4), ("Mail", 3))
    assert armour_for([MAIL], Part.HEAD, (field,)) == (("Force field", 4),)
    assert armour_for([MAIL], Part.BODY, (effect("Rust", all_armour=-9),)) == (("Mail (−3 for Rust)", 0),)


def test_a_gm_blesses_one_weapon_from_the_effect_form(table):
    table.ranil.items.create(name="Sabre", chance="50", damage="1d8")
    address = url("new_effect", table.ranil)
    page = table.gm.read(address)
    assert "Damage of Sabre" in page
    typed = {"name": "Bless", "target_0": "Chance[Sabre]", "amount_0": "+15", "target_1": "all_armour", "amount_1": "2"}
    assert table.gm.post(address, form_data(page, "name") | typed).status_code == 302
    sheet = text_of(table.player.read(url("sheet", table.ranil)))
    assert "Chance of Sabre +15" in sheet and "Armour +2" in sheet and "65%" in sheet


@pytest.mark.parametrize("secret", [False, True])
def test_a_force_field_stops_damage_and_a_secret_one_is_told_only_to_a_gm(table, secret):
    add_effect(table.as_gm, table.ranil.pk, "Force field", {"all_armour": "3"}, secret=secret)
    table.record(table.ranil, Hit(8))
    ranil = Character.objects.get(pk=table.ranil.pk)
    assert sum(pool.lost for pool in sheet_for(table.as_gm, ranil).health.pools) == 5
    assert "Force field" in text_of(table.gm.read(table.url("journal")))
    seen = "".join(table.player.read(url(page, ranil)) for page in ("sheet", "health_history", "export_character"))
    assert ("Force field" in seen) != secret
    assert sheet_for(Viewer(table.player.member), ranil).protection() == (0 if secret else 3)
