"""Powers and uses in files and on paper, and the one text of powers that older files have."""

import json

from django.urls import reverse

from campaign import stored
from characters.exchange.character.output import as_json
from characters.exchange.character.playing import play
from characters.exchange.format.reading import read
from characters.printing import printouts
from tests.characters.exchange.games import bring_in, campaign_of, export_campaign, import_campaign, twin_of
from tests.program import DATA
from tests.reading import pdf_text, text_of
from tests.table import url

ISAUDE = (DATA / "format-2-character.json").read_bytes()
HERON = json.loads((DATA / "night-heron.json").read_text())
OLD_TEXT = "Glides in silence (level 2), mostly.\n\nSees in the dark; hates it."


def isaude_in(table):
    table.set(table.campaign, house_settings=stored.dump(read(ISAUDE).house))
    [isaude] = bring_in(table.gm, table.campaign, ISAUDE)
    return isaude


def test_the_sample_file_gives_each_roll_with_the_effects_on_it():
    assert as_json(play(read(ISAUDE), None).sheet)["rolls"] == [
        {"name": "Bow", "chance": 75, "damage": None},
        {"name": "Longbow", "chance": 75, "damage": {"formula": "2d6 + STBonus / 20", "least": 3, "most": 13}},
        {"name": "Salve", "chance": None, "damage": None},
        {"name": "Mend", "chance": 60, "damage": None},
        {"name": "Bless", "chance": None, "damage": None},
        {"name": "Hail", "chance": 60, "damage": {"formula": "2d6 + Level", "least": 4, "most": 14}},
    ]


def test_the_sheet_and_a_card_print_each_use_and_description(table):
    isaude = isaude_in(table)
    sheet = pdf_text(table.gm.get(url("sheet_pdf", isaude)).content)
    assert "Bless level 3 Bless (All attacks +15, Damage of Sword +2) for 6 rounds" in sheet, "one pool has no EP"
    assert "Hail level 2 60% 2d6+2 bludgeoning, over an area, against area avoidance" in sheet
    cards = text_of("".join(printouts.cards(table.campaign, [isaude], "a4").documents))
    assert "Mend level 1, 60%, heals 2d4. Closes a wound." in cards
    for words in ("75%, 2d6+1 bludgeoning, costs 1 × Arrows", "Smells of pine tar.", "It gives her a headache."):
        assert words in sheet and words in cards


def test_the_rosters_csv_carries_them(table):
    isaude = isaude_in(table)
    content = table.gm.get(reverse("export_roster", args=[table.campaign.pk])).content
    again = next(
        each for each in bring_in(table.gm, twin_of(table.campaign, table.gm), content, "r.csv") if each.powers.exists()
    )
    for rows in ("power_rows", "item_rows"):
        assert [each.rules for each in getattr(again, rows)] == [each.rules for each in getattr(isaude, rows)]


def test_one_text_of_powers_in_a_character_file_a_campaign_file_or_a_csv_becomes_a_power(table):
    city = campaign_of(table.gm, "men-and-supermen")
    [from_a_file] = bring_in(table.gm, city, HERON | {"format": 1, "powers": OLD_TEXT})
    lines = [json.loads(line) for line in export_campaign(table.gm, city).splitlines()]
    old = [
        line | {"powers": OLD_TEXT} if line["is"] == "character" else line for line in lines if line["is"] != "power"
    ]
    campaign, _ = import_campaign(table.gm, "".join(f"{json.dumps(line)}\n" for line in old).encode())
    heads = ",".join(city.ruleset.stat_names.values())
    [from_a_csv] = bring_in(table.gm, city, f'Name,{heads},Powers\nOwl,{"12," * 8}2,"{OLD_TEXT}"'.encode(), "r.csv")
    for hero in (from_a_file, campaign.characters.get(), from_a_csv):
        assert [(each.name, each.text) for each in hero.powers.all()] == [("Powers", OLD_TEXT)]
