import csv
import json
import re
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Character
from rules.rulesets import RULESETS
from tests.characters.exchange.games import bring_in, campaign_of, confirm, preview, random_game, twin_of
from tests.program import DATA
from tests.reading import form_data, pdf_text, problems, text_of
from tests.table import Person, sheet_of, url

CLEAN = (DATA / "roster.csv").read_text()
CELLS = list(csv.reader(StringIO(CLEAN)))


def written(rows, separator=",", **options):
    csv.writer(text := StringIO(), delimiter=separator, **options).writerows(rows)
    return text.getvalue()


@pytest.fixture
def sheets(tmp_path):
    def sheets(content, *options):
        (path := tmp_path / "party.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("sheet", path, *options, stdout=(printed := StringIO()))
        return printed.getvalue()

    return sheets


def test_a_row_gives_the_sheet_that_a_character_file_gives(sheets):
    call_command("sheet", DATA / "ranil.json", "--json", stdout=(ranil := StringIO()))
    assert sheets(CLEAN, "--json").splitlines()[0] == ranil.getvalue().strip()
    assert json.loads(sheets(CLEAN, "--json", "--ruleset=energion").splitlines()[0])["health"]["damage_taken"] == 0


def test_a_spreadsheet_becomes_a_stack_of_printed_sheets(sheets, tmp_path):
    sheets(CLEAN, "--pdf", tmp_path / "party.pdf")
    assert re.search("Ranil.*Chain shirt.*Zoë.*Kelaru", pdf_text((tmp_path / "party.pdf").read_bytes()))


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        written([[re.sub(r"(\d)\.(\d)", r"\1,\2", cell) for cell in row] for row in CELLS], ";"),
        written(CELLS, "\t"),
        written(CELLS, quoting=csv.QUOTE_ALL),
        written([["The party; by name, strength"], [], CELLS[0], [""] * 9, *CELLS[1:], [" "]]),
        written([["", *reversed(row), ""] for row in CELLS]),
        CLEAN.replace("Name,Species,ST,AG", " NAME ,race,Strength,Agility (AG)"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_sheets(sheets, saved):
    assert sheets(saved) == sheets(CLEAN)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            CLEAN.encode("cp1252"),
            "not UTF-8 text; in your spreadsheet choose Save As, then the type .xlsx, .ods or CSV",
        ),
        (CLEAN.encode("utf-16"), "not UTF-8 text"),
        (written(CELLS[1:]), "there is no header row"),
        (written(CELLS[:1]), "there is nobody under the header"),
        (CLEAN.replace(",AG,", ",Strength,"), "row 1: two columns stand for ST"),
        (CLEAN.replace(",AG,", ",Dex,"), "row 1: the header needs a column for AG"),
        (CLEAN.replace(",135,", ",,"), "row 2: ST: this is missing"),
        (CLEAN.replace(",135,", ",235,"), "row 2: ST: ST runs from 1 to 200"),
        (CLEAN + "Last saved in May\n", "row 4: it has no scores"),
        (CLEAN.replace("Kelaru", "Elf"), "row 3: Species: 'Elf' is not one of Human"),
        (CLEAN.replace("Sword (combat 6)", "Zwerch 6"), "row 2: Skills: Zwerch has no kind; write it like Zwerch ("),
        (CLEAN.replace("(combat 6)", "(combat 60)"), "row 2: Skills, number 1: level: '60' is not a whole number"),
        (CLEAN.replace("maneuver 80", "protection 4"), "row 2: Items, number 1: covers: list the parts"),
        (CLEAN.replace("maneuver 80", "protecton 4"), "row 2: Items: “protecton 4” does not begin with one of"),
        (
            CLEAN.replace("Staff (combat 1)", "Staff 1 / Riding 3"),
            "row 3: Skills: 'Staff 1 / Riding' looks like several",
        ),
        (CLEAN.replace("1.62", "180"), "row 3: Height: 180 has no unit; write it like 180 cm or 180 m"),
        (CLEAN.replace("1.62", "tall"), "row 3: Height: 'tall' cannot be read. Write it like 1.8 m"),
        (CLEAN.replace("Staff (2 kg)", "#REF!"), "row 3: Items: its formula gives #REF!"),
        (CLEAN.replace("1.62", "1,62"), "row 3: it has more cells than the header"),
        (CLEAN.replace(",140,,", ",140,1,83,"), "row 2: it has more cells than the header"),
        (CLEAN.replace("Zoë", '"Zoë'), "row 3: a cell is too long, or its quotes"),
        (written([CELLS[0], *[CELLS[2]] * 2001]), "the limit is 2,000 characters"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_spreadsheet_gets_its_row_its_column_and_the_remedy(sheets, content, message):
    with pytest.raises(CommandError, match=re.escape(message)):
        sheets(content)


def test_the_preview_shows_each_rows_errors_and_offers_no_import(table):
    page = preview(table.gm, table.campaign, CLEAN.replace(",135,140,", ",lots,0,").encode(), "party.CSV")
    assert "Row 2 Ranil Human ST: 'lots' cannot be read. Type a whole number. AG: '0' is not" in text_of(page, "rows")
    assert "Row 3 Zoë Kelaru, 1.62 m ST 80" in text_of(page, "rows")
    assert 'name="upload"' not in page and table.campaign.characters.count() == 3


def test_pasted_cells_are_previewed_and_then_all_imported_hidden(table):
    cells = written([[*row, extra] for row, extra in zip(CELLS, ("Player", "Pat", ""), strict=True)], "\t")
    page = table.gm.post(table.url("exchange"), {"cells": cells}).text
    assert "These columns are not read: Player." in page
    assert "Imported 2 characters" in confirm(table.gm, table.campaign, page)
    zoe = table.campaign.characters.get(name="Zoë")
    assert (zoe.hidden, zoe.player, zoe.species.name, str(zoe.height)) == (True, None, "Kelaru", "1.62")


def test_nobody_is_imported_if_a_species_has_gone_since_the_preview(table):
    page = preview(table.gm, table.campaign, CLEAN.encode(), "party.csv")
    table.campaign.species.filter(name="Kelaru").delete()
    assert "The species Kelaru is added" in confirm(table.gm, table.campaign, page)
    assert table.campaign.characters.count() == 3


def test_what_was_pasted_is_kept_beside_its_error(table):
    page = table.gm.post(table.url("exchange"), {"cells": "Ranil\t135"}).text
    assert "no header row" in problems(page)["cells"] and form_data(page, "cells")["cells"] == ["Ranil\t135"]
    assert "is damaged" in problems(preview(table.gm, table.campaign, b"PK", "party.xlsx"))["file"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_template_imports_and_prints(db, sheets, ruleset):
    campaign = campaign_of(gm := Person("Gwen"), ruleset)
    template = gm.get(url("roster_template", campaign)).content
    [example] = bring_in(gm, campaign, template, "template.csv")
    assert (example.skills.count(), example.items.last().quantity, sheet_of(example).age) == (2, 6, 25)
    assert [item.protection for item in example.items.all()] == [0, 1, 0]
    assert sheets(template).startswith("Example")


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("ruleset", ["energion", "men-and-supermen"])
def test_an_exported_roster_imports_again_and_holds_no_formula(db, ruleset, seed):
    campaign = random_game(gm := Person("Gwen"), ruleset, seed, steps=0)
    campaign.characters.update(notes="@SUM(A1);=cmd|' /C calc'!A0\t+1,\"=2\n'-3", parked=bool(seed % 2))
    for character in campaign.characters.all():
        for name, held in (("Bag", "Rope, hempen"), ("Bag", '6" nails'), ("Box (oak); old", "Flint 2")):
            character.items.create(name=held, inside=character.items.create(name=name).key)

    def carried(character):
        sheet = sheet_of(character)
        items = [replace(item, key="", inside="") for item in sheet.character.items]
        rest = {key: value for key, value in vars(sheet.character).items() if key not in ("age", "effects")}
        own = character.gm_notes, character.is_npc, character.parked, [group.name for group in character.groups.all()]
        return sheet.name, sheet.age, sheet.background, sheet.notes, own, {**rest, "items": items}

    before = [carried(each) for each in campaign.characters.filter(is_object=False)]
    content = gm.get(url("export_roster", campaign)).content
    for separator in ",;\t":
        cells = [cell for row in csv.reader(StringIO(content.decode("utf-8-sig")), delimiter=separator) for cell in row]
        assert [cell for cell in cells if re.match(r"\s*[-+=@]", cell) and not re.match(r"-\d+$", cell)] == []
    assert [carried(each) for each in bring_in(gm, twin_of(campaign, gm), content, "roster.csv")] == before


def test_a_roster_carries_house_stats_and_formulas(table):
    house = {"stats": [{"name": "Luck", "default": 50}, {"name": "Gear", "default": 0}]}
    table.campaign.house_settings = house
    table.campaign.save()
    table.campaign.characters.filter(pk=table.ranil.pk).update(house_stats={"Luck": 60, "Gear": -2})
    sling = table.ranil.items.create(name="Sling", chance="MIN(Luck, (ST), -2 + Level[Sword])", damage="1d6 + STB / 20")
    content = table.gm.get(table.url("export_roster")).content
    assert content.decode().splitlines()[0].endswith(",Luck,Gear (house)")
    arrived = bring_in(table.gm, campaign_of(table.gm, house_settings=house), content, "roster.csv")
    [ranil] = [each for each in arrived if each.house_stats]
    assert ranil.house_stats == {"Luck": 60, "Gear": -2}
    assert ranil.items.filter(name="Sling").values_list("chance", "damage").get() == (sling.chance, sling.damage)


def test_exported_notes_read_as_they_were_written(table):
    table.campaign.characters.update(notes="- Owes Miri\n- Limps, -2 to run")
    row = next(csv.DictReader(StringIO(table.gm.get(table.url("export_roster")).text)))
    assert row["Notes"].replace("\N{ZERO WIDTH SPACE}", "") == "'- Owes Miri\n- Limps, -2 to run"


def test_the_apostrophes_of_an_earlier_export_come_off(table):
    content = CLEAN.replace("Quiet, and", "'- Quiet\n'- Shy,' -2 and").encode()
    _, zoe = bring_in(table.gm, table.campaign, content, "roster.csv")
    assert zoe.notes == '- Quiet\n- Shy, -2 and "never" late'


def test_a_species_that_several_rows_bring_is_added_once(table):
    troll = table.campaign.species.create(name="Troll", averages=table.ranil.species.averages, special="Big, (very)")
    table.campaign.characters.update(species=troll)
    content = table.gm.get(table.url("export_roster")).content
    elsewhere = campaign_of(table.gm)
    assert "The species Troll is added" in preview(table.gm, elsewhere, content, "roster.csv")
    assert [each.species.rules for each in bring_in(table.gm, elsewhere, content, "roster.csv")] == [troll.rules] * 3


def test_exporting_a_full_roster_takes_as_many_queries_as_a_small_one(table):
    def exported():
        with CaptureQueriesContext(connection) as queries:
            lines = table.gm.get(table.url("export_roster")).text.count("Guard number")
        return lines, len(queries)

    _, for_three = exported()
    like_ranil = {"campaign": table.campaign, "species": table.ranil.species, "stats": table.ranil.stats}
    Character.objects.bulk_create(Character(name=f"Guard number {number}", **like_ranil) for number in range(1997))
    assert exported() == (1997, for_three)
