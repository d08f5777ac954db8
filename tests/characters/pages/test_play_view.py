"""What a sheet shows and offers in play."""

from decimal import Decimal
from fractions import Fraction

import pytest

from characters.belongings import operations as belongings
from characters.models import Roll
from rules.actions import Hit
from rules.play.d100 import D100
from tests.characters.blows import INJURED, SPEAR
from tests.characters.rolling import roll
from tests.reading import parse, text_of, words
from tests.table import HTMX, undo, url


@pytest.fixture
def table(body_table):
    body_table.ranil.items.filter(name="Sword").update(chance=70, damage="2d6+1")
    body_table.ranil.skills.filter(name="Sneak").update(chance=60)
    return body_table


def sheet(person, table):
    return person.read(url("sheet", table.ranil))


def health_actions(person, table):
    return [words(link) for link in parse(sheet(person, table)).findall(".//*[@id='health-actions']//a")]


def sword(table):
    return f"item-{table.ranil.items.get(name='Sword').key}"


@pytest.mark.parametrize("chance", [Fraction(2088, 100), Fraction(20001, 1000), Fraction(21), Fraction(199, 2)])
def test_the_whole_chance_lets_through_the_same_faces_as_the_exact_one(chance):
    for face in range(1, 101):
        assert (face < D100.UNDER.whole(chance)) == (face < chance)
        assert (face <= D100.AT_OR_UNDER.whole(chance)) == (face <= chance)


def test_chances_are_whole_and_a_skill_has_its_level_beside_it(table):
    page = sheet(table.player, table)
    assert "Sword 2d6+1 bludgeoning 70%" in text_of(page, "offers")
    assert "Sneak level 8 60% Sword level 6" in text_of(page, "offers")
    assert text_of(page, "roll-avoid_area") == "21%"
    assert "Area 20.88" in text_of(page, "figure-avoid_area")


def test_wounds_come_off_every_chance_and_the_sheet_says_so(table):
    table.record(table.ranil, Hit(20, past_vp=True), injury=[10, 10], knockout_save=[1, 1])
    page = sheet(table.player, table)
    assert "after −3 for wounds and fatigue Sword 2d6+1 bludgeoning 67%" in text_of(page, "offers")
    assert text_of(page, "roll-avoid_area") == "18%"


@pytest.mark.parametrize(
    ("face", "modifier", "told"),
    [
        (20, "", "20 Success Area avoidance: needed under 21"),
        (21, "", "21 Failure Area avoidance: needed under 21"),
        (30, "10", "30 Success Area avoidance: needed under 31"),
        (1, "-50", "01 Success Area avoidance: needed under 2"),
    ],
)
def test_one_tap_rolls_a_figure(table, face, modifier, told):
    reply = roll(table.player, table.ranil, [face], figure="avoid_area", modifier=modifier)
    assert text_of(reply, "own-rolls").startswith(told)


def test_an_attack_is_a_hit_or_a_miss_and_plain_dice_are_neither(table):
    def result(*throws, **fields):
        return text_of(roll(table.player, table.ranil, *throws, **fields), "own-rolls")

    assert result([69], [5, 6], saved=sword(table)).startswith("69 Hit for 12 Sword: needed under 70")
    assert result([70], saved=sword(table)).startswith("70 Miss")
    assert result([2, 4], kind="dice", dice="2d6+1").startswith("7 Dice 2d6+1 gives 7")


def test_a_figure_that_has_no_roll_is_refused(table):
    assert 'role="alert"' in roll(table.player, table.ranil, figure="lift")
    assert not Roll.objects.exists()


def test_a_changed_stat_shows_both_values_but_not_for_a_secret_to_its_player(table):
    belongings.add_effect(table.as_gm, table.ranil.pk, "Bull's strength", {"ST": Decimal(20)})
    belongings.add_effect(table.as_gm, table.ranil.pk, "Hex", {"AG": Decimal(-30)}, secret=True)
    assert "ST 155 from 135 AG 110 from 140" in text_of(sheet(table.gm, table), "identity")
    assert "ST 155 from 135 AG 140 +40" in text_of(sheet(table.player, table), "identity")


def test_health_offers_only_what_would_do_something(table):
    by_hand = ["Resize", "Adjust", "Declare dead", "Write in a wound"]
    assert health_actions(table.gm, table) == ["Hurt", "Spend EP", "Pace", *by_hand]
    assert health_actions(table.player, table) == ["Spend EP"]
    table.record(table.ranil, SPEAR, **INJURED)
    bleeding = ["Hurt", "Heal", "Spend EP", "First aid", "Bind", "Care", "Pace", *by_hand]
    assert health_actions(table.gm, table) == bleeding


def test_undo_is_offered_only_where_it_would_work(table):
    def undoable():
        buttons = parse(sheet(table.gm, table)).findall(".//*[@id='story']//button")
        return [button.get("aria-label") for button in buttons]

    first = table.record(table.ranil, Hit(1))
    second = table.record(table.ranil, Hit(1))
    assert undoable() == [f"Undo {second}"]
    undo(second)
    assert undoable() == [f"Undo {first}"]
    table.set(table.ranil, parked=True)
    table.pass_time(60)
    assert undoable() == []


def test_a_player_may_close_a_form_without_the_right_to_record_a_hit(table):
    reply = table.player.get(url("record_health", table.ranil) + "?closed", headers=HTMX)
    assert (reply.status_code, text_of(reply.text, "treatment")) == (200, "")


def test_a_shared_sheet_is_only_to_be_read(table):
    table.set(table.ranil, shared=True)
    page = sheet(table.other, table)
    assert "Sword 2d6+1 bludgeoning 70%" in text_of(page, "offers") and "baron's younger son" in text_of(page)
    assert "informs" not in page and "informs" in text_of(sheet(table.gm, table), "sheet-notes")
    for region in ("offers", "sheet-figures"):
        assert "disabled" in parse(page).find(f".//*[@id='{region}']//fieldset").attrib


def test_a_gm_who_views_as_a_player_sees_their_sheet_and_cannot_roll(table):
    table.gm.post(table.url("view_as", table.player.member.pk))
    page = sheet(table.gm, table)
    assert "informs" not in page and health_actions(table.gm, table) == ["Spend EP"]
    for region in ("offers", "sheet-figures", "roller"):
        assert "disabled" in parse(page).find(f".//*[@id='{region}']//fieldset").attrib
