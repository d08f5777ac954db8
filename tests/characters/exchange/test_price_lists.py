"""Price lists and spell lists, as people keep them."""

import re

import pytest

from characters.exchange.format.reading import BadFile
from characters.exchange.library.price_lists import PriceList
from tests.characters.exchange.libraries import bring_in, confirm, preview, values
from tests.characters.exchange.test_workbooks import xlsx
from tests.reading import form_data, text_of

PRICES = """Market at Biret,,,,
Item,Cost,Wt,Damage,Where
WEAPONS,,,,
Longbow,50 sp,2 lb,1d8,Bowyer
Maul,"1,200 sp",10 lbs.,2d6 bludgeoning,
,,,,
Gear:,,,,
Candle,2 cp,—,,
Relic,varies,½ lb,,
Total,,12,,
"""
SPELLS = """Spell\tLevel\tEP\tRange\tDuration\tEffect
Mend\t1st\t3\tTouch\tInstant\tHeals 2d4 at a touch.
Stoneskin\t3\t6\tSelf\t10 min\tSkin like slate.
Blast\t2\tvaries\t5 m radius\t-\t3d6 fire damage
"""


def read(text, filename="list.csv", **answers):
    """`answers` go by a word of the question."""
    content = text.encode() if isinstance(text, str) else text
    asked = PriceList(filename, content, {}, ["Silver"], ["ST"]).questions.asked.values()
    given = {each.key: answer for word, answer in answers.items() for each in asked if word in each.text}
    assert len(given) == len(answers)
    entries = PriceList(filename, content, given, ["Silver"], ["ST"]).entries
    return {each.given["name"]: {"kind": each.kind, **each.over({})} for each in entries}


def test_a_price_list_imports_with_nothing_lost(table):
    page = preview(table.gm, table.campaign, PRICES, "prices.csv")
    assert "go into descriptions: row 9, Cost “varies”" in page and "WEAPONS" in text_of(page, "questions")
    confirm(table.gm, table.campaign, page)
    silver = {"price_in": "Silver"}
    assert values(table.campaign) == {
        "Longbow": {"price": 50, **silver, "weight": "0.907184", "text": "WEAPONS.\nWhere: Bowyer"}
        | {"damage": "1d8", "damage_type": "penetrating", "penetration": 3},
        "Maul": {"price": 1200, **silver, "weight": "4.53592", "damage": "2d6", "text": "WEAPONS."},
        "Candle": {"price": 2, "price_in": "Copper", "text": "Gear."},
        "Relic": {"weight": "0.226796", "text": "Gear.\nCost: varies"},
    }
    assert "0 new, 0 different" in text_of(preview(table.gm, table.campaign, PRICES, "prices.csv"))


def test_a_pasted_spell_list_becomes_powers_that_can_be_used(table):
    confirm(table.gm, table.campaign, table.gm.post(table.url("import_library"), {"cells": SPELLS}).text)
    assert values(table.campaign) == {
        "Mend": {"cost": "3", "healing": "2d4", "text": "Heals 2d4 at a touch.\nRange: Touch\nDuration: Instant"},
        "Stoneskin": {"level": 3, "cost": "6", "reach": "self", "text": "Skin like slate.\nRange: Self"}
        | {"effect_name": "Stoneskin", "lasts": "10", "lasts_unit": "minutes"},
        "Blast": {
            "level": 2,
            "damage": "3d6",
            "reach": "area",
            "text": "3d6 fire damage\nEP: varies\nRange: 5 m radius",
        },
    }


def test_new_prices_leave_the_rest_of_an_entry_alone(table):
    bow = {"name": "Longbow", "chance": "Chance[Bow]", "price": 70, "price_in": "Silver", "text": "Yew."}
    bring_in(table.gm, table.campaign, {"library": "Own", "ruleset": "energion", "items": [bow]})
    bring_in(table.gm, table.campaign, "Item,Price\nBows\nlongbow,90\n", "prices.csv", do="replace")
    assert values(table.campaign) == {
        "longbow": {"chance": "Chance[Bow]", "price": 90, "price_in": "Silver", "text": "Yew."}
    }


def test_a_weight_with_no_unit_waits_for_an_answer(table):
    page = preview(table.gm, table.campaign, "Item,Weight\nAnvil,100\n", "prices.csv")
    assert "Answer each question first" in confirm(table.gm, table.campaign, page)
    [unit] = [key for key in form_data(page, "upload") if key.startswith("list-")]
    [who] = [key for key in form_data(page, "upload") if key.startswith("role-")]
    confirm(table.gm, table.campaign, page, **{unit: "lb", who: "gms"})
    assert list(table.campaign.library.values_list("values", "open_to_players")) == [({"weight": "45.3592"}, False)]


@pytest.mark.parametrize(
    ("title", "cell", "answers", "expected"),
    [
        ("Cost", "2 gp", {}, {"price": 2, "price_in": "Gold"}),
        ("Cost", "2 gp 5 sp", {"gp": "10"}, {"price": 25, "price_in": "Silver"}),
        ("Cost", "2 gp 5 sp", {}, {"text": "Cost: 2 gp 5 sp"}),
        ("Cost", "1.5gp", {"gp": "20"}, {"price": 30, "price_in": "Silver"}),
        ("Cost", "1.000 sp", {}, {"price": 1000, "price_in": "Silver"}),
        ("Weight（kg）", "2", {}, {"weight": 2}),
        ("Cost", "0.5 sp", {}, {"text": "Cost: 0.5 sp"}),
        ("Cost", "5 sp/day", {}, {"text": "Cost: 5 sp/day"}),
        ("Price (GP)", "7", {}, {"price": 7, "price_in": "Gold"}),
        ("Value", "$12.00", {}, {"price": 12, "price_in": "Dollars"}),
        ("Cost", "7", {"no coin": "Copper"}, {"price": 7, "price_in": "Copper"}),
        ("Weight in kg", "1,5", {}, {"weight": 1.5}),
        ("Wt. kg", "1 1/2", {}, {"weight": 1.5}),
        ("Weight (lbs)", "250 g", {}, {"weight": 0.25}),
        ("Dmg", "1d6 piercing", {}, {"damage": "1d6", "damage_type": "penetrating"}),
        ("Dmg", "1d6 fire", {}, {"damage": "1d6", "text": "Dmg: 1d6 fire"}),
        ("Dmg", "special", {}, {"text": "Dmg: special"}),
        ("DR", "3", {}, {"protection": 3, "worn": True, "covers": ["body"]}),
        ("Chance", "60%", {}, {"chance": "60"}),
    ],
)
def test_a_cell_is_read_or_kept_as_words(title, cell, answers, expected):
    entries = read(f"Item;{title}\nThing;{cell}\n", **answers)
    assert entries == {"Thing": {"kind": "item", "name": "Thing", "text": "", **expected}}


def test_the_gm_says_what_a_list_is_of_and_which_rows_are_headings():
    listed = "Name,Cost\nFire,\nSpark,2 mana\n"
    assert read(listed, listed="power") == {
        "Spark": {"kind": "power", "name": "Spark", "cost": "2", "paid_with": "Mana", "text": "Fire."}
    }
    assert list(read(listed, Fire="entry")) == ["Fire", "Spark"]


@pytest.mark.parametrize(("answer", "prices"), [("all", {"Rope": 1, "rope (2)": 3}), ("last", {"rope": 3})])
def test_rows_of_one_name(answer, prices):
    entries = read("Item,Cost\nRope,1 sp\nrope,3 sp\n", wanted=answer)
    assert {name: each["price"] for name, each in entries.items()} == prices


def test_a_later_header_starts_another_list():
    entries = read("Weapon,Cost,Damage\nAxe,5 sp,1d6\nProvisions,Wt,Cost\nBread,1 kg,1 sp\nSkill,Cost\nSword,4\n")
    assert (entries["Bread"]["weight"], entries["Bread"]["price"], entries["Sword"]["next_level_cost"]) == (1, 1, "4")


def test_every_worksheet_with_a_header_is_read():
    sheets = {
        "Notes": [["Ask Pat"]],
        "Gear": [["Item", "Cost (sp)"], ["Rope", 3]],
        "Magic": [["Spell", "EP"], ["Glow", 1]],
    }
    entries = read(xlsx(sheets), "lists.xlsx")
    assert (entries["Rope"]["price"], entries["Glow"]["kind"], entries["Glow"]["cost"]) == (3, "power", "1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Rope,3\n", "there is no header row, with columns such as Item and Cost"),
        ("Item,Cost\n", "there is nothing under the header"),
        ("Item,Cost,Wt\n,3 sp,1 kg\n", "row 2: it has no name"),
        ("Item,Cost\nRope, hempen,3 sp\n", "row 2: it has more cells than the header"),
        (f"Item,Cost\n{'x' * 121},3\n", "row 2: Item: The limit is 120 characters"),
    ],
)
def test_a_bad_list_gets_its_row_and_the_remedy(text, message):
    with pytest.raises(BadFile, match=re.escape(message)):
        read(text)
