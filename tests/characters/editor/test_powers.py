"""Powers, descriptions and uses in the editor, and the names that they follow."""

import pytest

from campaign.access import Viewer
from campaign.merging import FieldEdit
from campaign.refusals import Refused
from characters.belongings import operations as belongings
from characters.formulas import operations as house
from characters.formulas.boxes import house_stat_field
from characters.joining.operations import accept_proposal
from characters.roster.actions import numbered_copies
from tests.characters.open_sheet import OpenSheet
from tests.reading import parse, text_of
from tests.table import HTMX, sheet_of, url

BLESS = {
    "name": "Bless",
    "level": "3",
    "text": "A warm light.",
    "cost": "Level / 2",
    "lasts": "2 * Level",
    "effect_target0": "Chance[]",
    "effect_of0": "Sword",
    "effect_amount0": "+5 * Level",
    "effect_target1": "ST",
    "effect_amount1": "-2",
}


def rename(table, old, new):
    table.campaign.refresh_from_db()
    house.change_addition(table.as_gm, old, {"name": FieldEdit(new, old)})


def test_a_power_is_saved_with_its_use_and_its_own_level(table, gm):
    assert not gm.add("power", **BLESS).save().problems
    sheet = sheet_of(table.ranil)
    [bless] = sheet.powers
    assert bless.text == "A warm light."
    # One pool of wounds has no EP, so the cost is kept and not shown.
    assert bless.roll.cost == str(BLESS["cost"])
    assert str(sheet.roll_of(bless)) == "Bless (Chance of Sword +15, Strength −2) for 6 rounds"
    changes = table.ranil.changes.count()
    OpenSheet(table.gm, table.ranil).type_in(table.ranil.powers.get(), chance="").save()
    assert table.ranil.changes.count() == changes


@pytest.mark.parametrize(
    ("typed", "column", "message"),
    [
        ({"healing": "2d4 + Lukc"}, "healing", "nothing is called “Lukc”"),
        ({"cost": "1d6"}, "cost", "dice"),
        ({"effect_target0": "ST"}, "effect", "type how much"),
        ({"effect_target0": "Damage[]", "effect_amount0": "1"}, "effect", "Name the skill"),
        ({"effect_target0": "Luck", "effect_amount0": "1"}, "effect", "Nothing called “Luck”"),
        ({"effect_target0": "ST", "effect_amount0": "Lukc"}, "effect", "nothing is called “Lukc”"),
        ({"lasts": "3"}, "lasts", "Name the effect"),
    ],
)
def test_a_use_that_makes_no_sense_is_refused_beside_its_box(table, gm, typed, column, message):
    assert message.lower() in gm.add("power", name="Hex", **typed).save().problems[column].lower()
    assert not table.ranil.powers.exists()


def test_a_uses_boxes_are_folded_away_on_a_plain_skill_and_open_once_used(table, gm):
    def is_folded(row):
        page = OpenSheet(table.gm, table.ranil)
        asked = {"seen": page.data[f"skill-{row.key}-seen"]}
        boxes = parse(table.gm.post(url("open_row", table.ranil, "skill", row.key), asked).text)
        return boxes.find(".//details") is not None

    skill = table.ranil.skills.first()
    assert is_folded(skill)
    gm.type_in(skill, cost="2").save()
    assert not is_folded(skill)


def test_an_approved_players_power_and_the_numbers_of_a_use_wait_for_the_gm(table, player, pack):
    table.campaign.characters.create(name="Vorga", stats={"body_dp": 1}, is_object=True)
    player.add("power", **BLESS | {"text": "Is Vorga here?"}).type_in(pack, text="Patched.", healing="9d9").save()
    pack.refresh_from_db()
    assert (pack.text, pack.healing, table.ranil.powers.count()) == ("Patched.", "", 0)
    for person in (table.gm, table.player):
        waiting = text_of(person.read(url("sheet", table.ranil)) + person.read(url("edit_sheet", table.ranil)))
        assert "Is someone here?" not in waiting
    proposal = table.ranil.proposals.get()
    told = text_of(table.gm.read(table.campaign.get_absolute_url()) + table.gm.read(url("sheet", table.ranil)))
    assert "Is Vorga here?" in told and "Chance of Sword +5 * Level" in told
    accept_proposal(table.as_gm, proposal.pk)
    pack.refresh_from_db()
    assert pack.healing == "9d9"
    assert table.ranil.powers.get().effect == {"Chance[Sword]": "+5 * Level", "ST": "-2"}


def test_a_use_follows_the_renaming_of_what_pays_for_it_and_of_the_weapon_that_it_works_on(table, player):
    ranil = table.ranil
    mana = ranil.counters.create(name="Mana", value=5)
    wand = ranil.items.create(name="Wand", damage="1d4", paid_with="wand")
    bolt = ranil.powers.create(name="Bolt", paid_with="Mana", effect={"Damage[Wand]": "1"}, reach="self")
    gift = ranil.powers.create(name="Gift", effect={"Damage[Wand]": "1"})
    curse = ranil.effects.create(name="Curse", amounts={"Damage[Wand]": "-1"})
    belongings.change_counter(Viewer(table.player.member), ranil.pk, mana.pk, {"name": FieldEdit("Essence", "Mana")})
    OpenSheet(table.player, ranil).type_in(wand, name="Rod").save()
    for each in (wand, bolt, gift, curse):
        each.refresh_from_db()
    assert (wand.paid_with, bolt.paid_with) == ("Rod", "Essence")
    assert [*bolt.effect, *curse.amounts, *gift.effect] == ["Damage[Rod]", "Damage[Rod]", "Damage[Wand]"]
    assert not ranil.proposals.exists()


@pytest.mark.parametrize("column", ["healing", "cost", "lasts", "effect"])
def test_a_formula_in_any_column_follows_a_renaming_and_blocks_a_deletion(table, column):
    def held(formula):
        return {"ST": formula} if column == "effect" else formula

    house.add_house_stat(table.as_gm, "Luck", 50)
    lore = table.ranil.skills.create(name="Lore")
    power = table.ranil.powers.create(name="Hex", effect_name="Hexed", **{column: held("Luck + Level[Lore]")})
    assert "used by Hex" in OpenSheet(table.gm, table.ranil).type_in(lore, remove="on").save().problems["remove"]
    with pytest.raises(Refused, match="used by Hex"):
        house.delete_addition(table.as_gm, "Luck")
    OpenSheet(table.gm, table.ranil).type_in(lore, name="Runes").save()
    rename(table, "Luck", "Fate")
    power.refresh_from_db()
    assert getattr(power, column) == held("Fate + Level[Runes]")


def test_proposals_and_drafts_follow_the_renaming_of_a_house_stat(table):
    house.add_house_stat(table.as_gm, "Luck", 50)
    ranil = table.ranil
    hex = ranil.powers.create(name="Hex", cost="Luck", effect={"Luck": "1"})
    proposed = {"cost": "Luck / 2", "effect_amount0": "Luck"}
    OpenSheet(table.player, ranil).type(**{house_stat_field("Luck"): "70"}).type_in(hex, **proposed).save()
    draft = OpenSheet(table.gm, table.miri).type(**{house_stat_field("Luck"): "20"})
    draft.add("power", name="Jinx", chance="Luck + 1", healing="Luck +", effect_target0="Luck", effect_amount0="Luck")
    draft.recompute()
    rename(table, "Luck", "Fate")

    accept_proposal(table.as_gm, ranil.proposals.get().pk)
    hex.refresh_from_db()
    assert (hex.cost, hex.effect, sheet_of(ranil).figures["Fate"].value) == ("Fate / 2", {"Fate": "Fate"}, 70)
    again = OpenSheet(table.gm, table.miri)
    [key] = again.data["power"]
    assert again.data[f"power-{key}-healing"] == ["Luck +"]
    assert not again.type(**{f"power-{key}-healing": ""}).save().problems
    jinx = table.miri.powers.get()
    assert (jinx.chance, jinx.effect, sheet_of(table.miri).figures["Fate"].value) == ("Fate + 1", {"Fate": "Fate"}, 20)


def test_a_formula_box_works_on_the_draft_and_suggests_what_there_is_to_pay_with(table, gm):
    def answer(**question):
        return table.gm.get(table.url("try_formula"), {"character": table.ranil.pk, **question}, headers=HTMX).json()

    gm.type(ST="150").add("skill", name="Runes", kind="mental", level="4").add("item", name="Rune stone").recompute()
    assert answer(formula="ST + Level[Runes]", draft="true")["result"] == "For Lt. Ranil: 154"
    assert answer(formula="ST", draft="false")["result"] == "For Lt. Ranil: 135"
    assert answer(formula="rune", kind="payer", draft="true")["names"] == ["Rune stone"]
    assert "no counter or item" in answer(formula="Arows", kind="payer")["result"]


def test_what_is_given_or_copied_keeps_its_text_and_use_and_never_joins_a_stack_that_differs(table):
    alike = {"name": "Potion", "healing": "2d4", "effect": {"ST": "5"}}
    table.miri.items.create(**alike, text="Red.")
    for text in ("Red.", "Cloudy."):
        potion = table.ranil.items.create(**alike, text=text)
        belongings.give(table.as_gm, table.ranil.pk, None, {potion.key: 1})
        belongings.give(table.as_gm, None, table.miri.pk, {table.campaign.items.get().key: 1})
    table.miri.powers.create(name="Mend", healing="1d6", text="Closes a wound.")
    [twin] = numbered_copies(table.miri, 1)
    potions = twin.items.filter(**alike)
    assert [(each.text, each.quantity) for each in potions] == [("Red.", 2), ("Cloudy.", 1)]
    assert (twin.powers.get().healing, twin.powers.get().text) == ("1d6", "Closes a wound.")


def test_a_hidden_name_in_a_use_is_masked_and_one_in_a_foes_item_is_warned_of(table):
    vorga = table.campaign.characters.create(name="Vorga", stats={"body_dp": 1}, is_object=True)
    table.ranil.powers.create(
        name="Hex", paid_with="Vorga's hair", effect_name="Vorga's mark", effect={"Damage[Vorga's knife]": "1"}
    )
    for page in ("sheet", "edit_sheet", "export_character"):
        assert "Vorga" not in table.player.read(url(page, table.ranil))
    asked = {"text": "Vorga carved it.", "box": "item-0123456789ab-text"}
    assert "Players will read “Vorga”" in table.gm.post(url("names_given_away", vorga), asked).text
