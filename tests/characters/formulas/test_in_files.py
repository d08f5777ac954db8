import json
from random import Random

import pytest
from django.core.management import call_command

from characters.belongings.operations import add_effect
from characters.exchange.character.output import as_json
from characters.exchange.character.playing import play
from characters.exchange.format.reading import BadFile, read
from characters.exchange.spreadsheet.writing import roster_csv
from characters.models import Item, Skill
from tests.characters.exchange.games import (
    bring_in,
    campaign_of,
    export,
    export_campaign,
    import_campaign,
    preview,
    twin_of,
)
from tests.characters.formulas.additions import nerve
from tests.commands.visitor import query
from tests.program import DATA
from tests.table import sheet_of

ARCHER = {
    "name": "Sefa",
    "stats": {"ST": 135, "AG": 100, "CO": 127, "EN": 100, "HE": 100, "IQ": 100, "WI": 120, "FO": 100},
    "house_rules": {
        "stats": [{"name": "Luck", "default": 50}],
        "figures": [
            {"name": "Nerve", "formula": "WI / 2 + Luck / 5", "roll": True},
            {"name": "Odd one", "formula": "1 / AGBonus"},
        ],
    },
    "house_stats": {"luck": 60},
    "skills": [{"name": "Bow", "kind": "combat", "level": 4, "chance": "40 + 5 * Level + COBonus / 5"}],
    "items": [
        {"name": "Longbow", "weight": 1, "chance": "Chance[Bow]", "damage": "2d6 + STBonus / 20"},
        {"name": "Pebble", "weight": 0, "damage": "1d4-2"},
    ],
}


def json_of(file):
    return as_json(play(read(json.dumps(file).encode()), Random(0)).sheet)


def test_the_json_has_house_figures_and_rolls():
    sheet = json_of(ARCHER)
    assert (sheet["figures"]["Nerve"]["value"], sheet["figures"]["Nerve"]["label"]) == (72, "house")
    assert sheet["figures"]["Odd one"]["value"] is None and "divides by zero" in sheet["figures"]["Odd one"]["error"]
    assert sheet["rolls"] == [
        {"name": "Bow", "chance": 65.4, "damage": None},
        {"name": "Longbow", "chance": 65.4, "damage": {"formula": "2d6 + STBonus / 20", "least": 3, "most": 13}},
        {"name": "Pebble", "chance": None, "damage": {"formula": "1d4-2", "least": 0, "most": 2}},
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"house_stats": {"Lukc": 1}}, "house_stats: .*Did you mean Luck"),
        ({"items": [{"name": "Axe", "weight": 1, "chance": "Nevre"}]}, r"items\[0\].chance: .*Did you mean Nerve"),
        ({"items": [{"name": "Axe", "weight": 1, "chance": "d6"}]}, r"items\[0\].chance: .*dice belong"),
        ({"items": [{"name": "Axe", "weight": 1, "chance": 1001}]}, r"items\[0\].chance: .*0 to 1000"),
        ({"effects": [{"name": "Hex", "amounts": {"Sanity": 1}}]}, r"effects\[0\].amounts.Sanity: "),
        ({"house_rules": {"figures": [{"name": "A", "formula": "a"}]}}, "house_rules.figures: .*A → A"),
        ({"house_rules": {"stats": [{"name": f"S{n}"} for n in range(51)]}}, "house_rules.stats: the limit is 50"),
    ],
)
def test_a_file_with_a_bad_formula_is_refused_with_its_key(change, message):
    with pytest.raises(BadFile, match=message):
        json_of(ARCHER | change)


def test_formulas_and_house_stats_travel_in_both_kinds_of_file(table):
    nerve(table)
    [sefa] = bring_in(table.gm, table.campaign, ARCHER)
    add_effect(table.as_gm, sefa.pk, "Charm", {"Luck": "Level[Bow] * 5"})
    [copy] = bring_in(table.gm, twin_of(table.campaign, table.gm), export(table.gm, sefa))
    campaign, _ = import_campaign(table.gm, export_campaign(table.gm, table.campaign))
    for each in (copy, campaign.characters.get(name="Sefa")):
        assert sheet_of(each).figures["Nerve"].value == 76
        assert as_json(sheet_of(each)) == as_json(sheet_of(sefa))


def test_a_campaign_that_lacks_a_house_stat_says_what_stays_behind_or_cannot_work(table):
    elsewhere = campaign_of(table.gm)
    assert "stays behind: Luck 60" in preview(table.gm, elsewhere, ARCHER)
    lucky = ARCHER | {"items": [{"name": "Dice", "weight": 0, "chance": "Luck"}]}
    assert "Add it under House rules" in preview(table.gm, elsewhere, lucky)


def test_the_released_database_keeps_its_chances_and_dice(transactional_db):
    release = DATA / "releases" / "0.1.0.sqlite3"
    call_command("restore", release, overwrite=True)
    for model in (Skill, Item):
        before = query(release, f"SELECT chance, damage FROM {model._meta.db_table} ORDER BY id")
        assert {chance is None for chance, _ in before} == {True, False}
        expected = [("" if chance is None else str(chance), damage) for chance, damage in before]
        assert list(model.objects.values_list("chance", "damage")) == expected


def test_a_spreadsheet_keeps_a_formula_with_brackets_and_commas(table):
    formulas = {"chance": "MAX(20, Level[Sword] * 10)", "damage": "2d6 + STB / 20"}
    table.ranil.items.filter(name="Sword").update(**formulas)
    arrived = bring_in(table.gm, twin_of(table.campaign, table.gm), roster_csv(table.as_gm), "roster.csv")
    [ranil] = [each for each in arrived if each.name == "Lt. Ranil"]
    assert ranil.items.values("chance", "damage").get(name="Sword") == formulas
