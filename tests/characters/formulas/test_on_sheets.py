from decimal import Decimal
from io import BytesIO

import pytest
from pypdf import PdfReader

from campaign.merging import FieldEdit
from campaign.refusals import Refused
from characters.belongings.operations import add_effect, end_effect
from characters.formulas import operations
from characters.formulas.boxes import house_stat_field
from characters.joining.operations import accept_proposal
from tests.characters.formulas.additions import nerve
from tests.characters.open_sheet import OpenSheet
from tests.characters.rolling import roll
from tests.reading import text_of
from tests.table import sheet_of, url

LUCK = house_stat_field("Luck")


@pytest.fixture
def archer(table):
    """Ranil, whose chance with the bow is 40 + 20 + 25 ÷ 5 = 65."""
    nerve(table)
    table.bow = table.ranil.skills.create(name="Bow", kind="combat", level=4, chance="40 + 5 * Level + COBonus / 5")
    table.longbow = table.ranil.items.create(name="Longbow", chance="Chance[Bow]", damage="2d6 + STBonus / 20")
    return table


def tried(table, person, formula, **more):
    asked = {"formula": formula, "before": formula, "character": table.ranil.pk, **more}
    return person.get(table.url("try_formula"), asked).json()


def test_a_plain_number_is_not_echoed_under_its_box(archer):
    assert [tried(archer, archer.gm, text)["result"] for text in ("20", "-20", "+20", "2 - 5")] == ["", "", "", "−3"]


def test_raising_a_skill_moves_its_weapon_on_the_sheet_in_the_roll_and_on_paper(archer):
    key = f"item-{archer.longbow.key}"
    assert "65%" in text_of(archer.player.read(url("sheet", archer.ranil)), f"saved-{key}")
    OpenSheet(archer.gm, archer.ranil).type_in(archer.bow, level=5).save()
    offer = text_of(archer.player.read(url("sheet", archer.ranil)), f"saved-{key}")
    assert "70%" in offer and "2d6+1" in offer
    roll(archer.player, archer.ranil, [69], [3, 4], saved=key)
    assert archer.ranil.rolls.get().result["sentence"] == (
        "Longbow: needs less than 70, and 69 succeeds. It deals 8 damage."
    )
    pdf = archer.player.get(url("sheet_pdf", archer.ranil))
    printed = " ".join(" ".join(page.extract_text() for page in PdfReader(BytesIO(pdf.getvalue())).pages).split())
    assert "Bow combat 5 70%" in printed
    assert "Longbow 70%, 2d6+1" in printed and "Nerve 70" in printed and "Luck 50" in printed


def test_a_house_figure_is_rolled_in_one_tap_and_effects_change_it(archer):
    add_effect(archer.as_gm, archer.ranil.pk, "Charm", {"Luck": "Luck / 5", "Nerve": Decimal(3)})
    page = archer.player.read(url("sheet", archer.ranil))
    assert text_of(page, "roll-Nerve") == "75%"
    assert "Luck +10" in page
    roll(archer.player, archer.ranil, [75], figure="Nerve")
    assert archer.ranil.rolls.get().result["sentence"] == "Nerve: needs less than 75, and 75 fails."
    assert "not rolled any more" in roll(archer.player, archer.ranil, figure="Luck")


def test_a_house_stat_can_be_rolled_in_one_tap_too(archer):
    archer.gm.post(archer.url("new_house_stat"), {"name": "Sanity", "default": 45, "roll": "on"})
    assert text_of(archer.player.read(url("sheet", archer.ranil)), "roll-Sanity") == "45%"
    roll(archer.player, archer.ranil, [45], figure="Sanity")
    assert archer.ranil.rolls.get().result["sentence"] == "Sanity: needs less than 45, and 45 fails."


def test_an_effects_formula_reads_the_character_under_no_effect(archer):
    for name in ("Giant's strength", "Rage"):
        add_effect(archer.as_gm, archer.ranil.pk, name, {"ST": "ST / 5"})
    assert sheet_of(archer.ranil).figures["lift"].value == 50 + 2 * (35 + 27 + 27)


def test_a_players_house_stat_waits_for_the_gm_like_any_stat(archer):
    OpenSheet(archer.player, archer.ranil).type(**{LUCK: 60}).save()
    assert sheet_of(archer.ranil).figures["Nerve"].value == 70
    accept_proposal(archer.as_gm, archer.ranil.proposals.get().pk)
    assert (sheet_of(archer.ranil).figures["Nerve"].value, sheet_of(archer.miri).figures["Luck"].value) == (72, 50)


def test_a_stat_that_is_renamed_under_an_open_editor_does_not_lose_what_was_typed(archer):
    sheet = OpenSheet(archer.gm, archer.ranil).type(**{LUCK: 70}, notes="Lucky.").recompute()
    operations.change_addition(archer.as_gm, "Luck", {"name": FieldEdit("Fortune", "Luck")})
    assert "renamed or deleted" in sheet.save().shows("status")
    OpenSheet(archer.gm, archer.ranil).save()
    archer.ranil.refresh_from_db()
    assert (archer.ranil.house_stats, archer.ranil.notes) == ({"Fortune": 70}, "Lucky.")


def test_typing_on_after_a_stat_has_gone_keeps_the_rest_of_the_draft(archer):
    sheet = OpenSheet(archer.gm, archer.ranil).type(**{LUCK: 70})
    operations.change_addition(archer.as_gm, "Luck", {"name": FieldEdit("Fortune", "Luck")})
    assert "renamed or deleted" in sheet.type(notes="Lucky.").recompute().shows("status")
    OpenSheet(archer.gm, archer.ranil).save()
    archer.ranil.refresh_from_db()
    assert archer.ranil.notes == "Lucky."


def test_what_cannot_be_worked_out_says_so_and_the_sheet_stands(archer):
    operations.add_house_figure(archer.as_gm, "Knack", "100 / Level[Staff]", roll=True)
    archer.set(archer.longbow, chance="Knack")
    page = archer.player.read(url("sheet", archer.ranil))
    assert "divides by zero" in text_of(page, "figure-Knack")
    assert "no value" in text_of(page, f"saved-item-{archer.longbow.key}")
    assert "Knack cannot be worked out" in roll(archer.player, archer.ranil, saved=f"item-{archer.longbow.key}")
    assert sheet_of(archer.miri).figures["Knack"].value == 100


def test_renaming_a_house_stat_rewrites_all_that_uses_it(archer):
    archer.set(archer.ranil, house_stats={"Luck": 60})
    stashed = archer.campaign.items.create(name="Dice", damage="d6 + luck")
    charm = add_effect(archer.as_gm, archer.ranil.pk, "Charm", {"Luck": "Luck / 6"})
    operations.change_addition(archer.as_gm, "Luck", {"name": FieldEdit("Good fortune", "Luck")})
    for each in (archer.campaign, stashed, charm):
        each.refresh_from_db()
    assert archer.campaign.house.figures[0].formula == "WI / 2 + [Good fortune] / 5"
    assert (stashed.damage, charm.amounts) == ("d6 + [Good fortune]", {"Good fortune": "[Good fortune] / 6"})
    assert sheet_of(archer.ranil).figures["Nerve"].value == 60 + 70 // 5


def test_deleting_is_refused_until_nothing_uses_it(archer):
    archer.set(archer.ranil, house_stats={"Luck": 60})
    charm = add_effect(archer.as_gm, archer.ranil.pk, "Charm", {"Luck": Decimal(5)})
    with pytest.raises(Refused, match=r"used by Nerve, Charm \(Lt. Ranil\)"):
        operations.delete_addition(archer.as_gm, "Luck")
    operations.delete_addition(archer.as_gm, "Nerve")
    end_effect(archer.as_gm, archer.ranil.pk, charm.pk)
    operations.delete_addition(archer.as_gm, "Luck")
    operations.add_house_stat(archer.as_gm, "Luck", 10)
    assert sheet_of(archer.ranil).figures["Luck"].value == 10


@pytest.mark.parametrize(
    ("name", "formula", "message"),
    [("luck", "1", "already means"), ("Lift", "1", "already means"), ("Grit", "Grit + 1", "Grit → Grit")],
)
def test_a_house_figure_that_could_never_work_is_refused_with_all_that_was_typed(archer, name, formula, message):
    page = archer.gm.post(archer.url("new_house_figure"), {"name": name, "formula": formula}).text
    assert message in page and f'value="{formula}"' in page


def test_renaming_a_skill_rewrites_its_sheet_once_the_gm_accepts(archer):
    focus = add_effect(archer.as_gm, archer.ranil.pk, "Focus", {"CO": "Level[Bow]"})
    OpenSheet(archer.player, archer.ranil).type_in(archer.bow, name="Archery").save()
    assert archer.ranil.items.get(name="Longbow").chance == "Chance[Bow]"
    accept_proposal(archer.as_gm, archer.ranil.proposals.get().pk)
    focus.refresh_from_db()
    assert (archer.ranil.items.get(name="Longbow").chance, focus.amounts) == (
        "Chance[Archery]",
        {"CO": "Level[Archery]"},
    )


def test_the_editor_refuses_an_unknown_name_a_loop_and_removing_a_skill_in_use(archer):
    def problems(row, **typed):
        return OpenSheet(archer.gm, archer.ranil).type_in(row, **typed).save().problems

    assert "Did you mean Luck" in problems(archer.longbow, chance="Lukc")["chance"]
    assert "Level[Bow]" in problems(archer.longbow, damage="d6 + Level")["damage"]
    assert "Chance[Bow] → Chance[Bow]" in problems(archer.bow, chance="Chance[Bow] + 1")["chance"]
    assert "used by Longbow" in problems(archer.bow, remove="on")["remove"]
    assert archer.ranil.skills.get(name="Bow").chance == "40 + 5 * Level + COBonus / 5"


def test_the_box_suggests_names_and_gives_the_result_for_this_character(archer):
    assert tried(archer, archer.player, "2 * lu")["names"] == ["Luck"]
    assert tried(archer, archer.player, "bo")["names"] == ["Level[Bow]", "Chance[Bow]"]
    assert tried(archer, archer.player, "5 * Level + Luck", level=3)["result"] == "For Lt. Ranil: 65"
    assert tried(archer, archer.player, "2d6+STB/20", kind="dice")["result"] == "For Lt. Ranil: 2d6+1, from 3 to 13"
    assert "character 3" in tried(archer, archer.player, "2 $")["error"]
    assert archer.other.get(archer.url("try_formula"), {"character": archer.ranil.pk}).status_code in (403, 404)


def test_a_players_formula_tells_nothing_of_a_secret_effect(archer):
    add_effect(archer.as_gm, archer.ranil.pk, "Slow curse", {"ST": Decimal(-30), "Luck": "-Luck"}, secret=True)
    assert tried(archer, archer.player, "ST + Nerve")["result"] == "For Lt. Ranil: 205"
    assert tried(archer, archer.gm, "ST + Nerve")["result"] == "For Lt. Ranil: 165"
    assert "205" in text_of(roll(archer.player, archer.ranil, kind="dice", dice="ST + Nerve"), "own-rolls")
    page = roll(archer.player, archer.ranil, [65], figure="Nerve")
    assert archer.ranil.rolls.latest("at").result["succeeded"] is False
    assert "Slow curse" not in page


@pytest.mark.parametrize(("edits_freely", "dealt"), [(False, 2), (True, 3)])
def test_a_secret_effect_counts_in_a_players_attack_only_if_a_gm_vets_its_formulas(archer, edits_freely, dealt):
    archer.set(archer.campaign, players_edit_stats=edits_freely)
    add_effect(archer.as_gm, archer.ranil.pk, "Slow curse", {"ST": Decimal(-30)}, secret=True)
    page = roll(archer.player, archer.ranil, [1], [1, 1], saved=f"item-{archer.longbow.key}")
    assert archer.ranil.rolls.get().result["damage"] == dealt
    assert "5 ÷ 20" not in page.replace("35 ÷ 20", "")


def test_a_formula_masks_a_hidden_name_just_as_its_skill_does(archer):
    archer.set(archer.ambusher, name="Vorga")
    archer.set(archer.bow, name="Bow of Vorga")
    archer.set(archer.longbow, chance="Chance[Bow of Vorga]")
    page = archer.player.read(url("sheet", archer.ranil))
    assert "65%" in text_of(page, f"saved-item-{archer.longbow.key}")
    editor = OpenSheet(archer.player, archer.ranil)
    assert "Vorga" not in page + editor.page + str(tried(archer, archer.player, "Level[")["names"])
    editor.type_in(archer.longbow, chance="Chance[Bow of someone] + 1").save()
    assert not editor.clashes and "Vorga" not in editor.reply


def test_a_players_guess_at_a_hidden_name_is_not_confirmed(archer):
    archer.set(archer.ambusher, name="Vorga")
    archer.set(archer.ranil, approved=False)
    OpenSheet(archer.player, archer.ranil).type_in(archer.longbow, chance="Level[Vorga]").save()
    assert "Level[Vorga]" in OpenSheet(archer.player, archer.ranil).page


def test_a_new_character_has_the_house_figures_and_an_object_has_none(body_table):
    nerve(body_table)
    assert "Nerve" in body_table.player.read(body_table.url("create"))
    cart = body_table.campaign.characters.create(name="Cart", stats={"body_dp": 40}, is_object=True)
    cart.items.create(name="Lucky sword", chance="Luck")
    for name in ("sheet", "edit_sheet"):
        assert "Nerve" not in body_table.gm.read(url(name, cart))
    assert "no value" in body_table.gm.read(url("sheet", cart))


def test_paper_has_an_effect_on_all_chances_in_each_rolled_figure(table):
    """Ranil's Nerve is 70, and his area avoidance just under 21."""
    nerve(table)
    add_effect(table.as_gm, table.ranil.pk, "Dread", {"all_chances": "-15"})
    printed = PdfReader(BytesIO(table.player.get(url("sheet_pdf", table.ranil)).getvalue())).pages[0].extract_text()
    assert "Nerve 55%" in printed and "Area 6%" in printed and "Luck 50" in printed
