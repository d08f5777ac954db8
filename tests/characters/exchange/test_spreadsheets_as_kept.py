"""Spreadsheets that were not made for Musterbook, and the questions that they raise."""

import json
from decimal import Decimal
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from characters.exchange.format.scores import BOOK
from characters.exchange.spreadsheet.grid import read_grid
from characters.exchange.spreadsheet.questions import Topic
from characters.exchange.spreadsheet.rows import Spreadsheet
from rules.rulesets import ENERGION
from tests.characters.exchange.games import bring_in, preview
from tests.jobs import after_its_job
from tests.reading import form_data, text_of
from tests.table import sheet_of

STATS = "STR,AGI,COO,END,HEA,INT,WIL,FOR"
AVERAGE = ",".join(["100"] * 8)
PARTY = f"""Character,Race,{STATS},Height,NPC,Skills,Items
Maud,human,{AVERAGE},1.80 m,,"Sword 6, Riding 3","rope, torch"
Big Wat,Gerdlu,{AVERAGE},205 cm,x,-,none
"""


def party(heading, *cells, names=("Ada", "Bors", "Cai")):
    rows = (f"{name},{AVERAGE},{cell}".replace(",", "\t", 9) for name, cell in zip(names, cells, strict=False))
    return "\n".join([f"Name,{STATS},{heading}".replace(",", "\t", 9), *rows]).encode()


def read(content):
    spreadsheet = Spreadsheet(read_grid("party.tsv", content), ENERGION, {name: name for name in BOOK}, {})
    assert [row.problems for row in spreadsheet.rows if row.problems] == []
    return spreadsheet


def answering(table, content, **answers):
    """The page that follows, given an answer to the question on each topic."""
    data = form_data(preview(table.gm, table.campaign, content, "party.tsv"), "upload")
    for topic, answer in answers.items():
        [key] = [key for key in data if key.startswith(f"{topic}-")]
        data[key] = answer
    return after_its_job(table.gm, table.gm.post(table.url("exchange"), data)).text


def command(tmp_path, content, *options):
    (path := tmp_path / "party.csv").write_bytes(content)
    call_command("sheet", path, "--json", *options, stdout=(out := StringIO()), stderr=(err := StringIO()))
    return [json.loads(line) for line in out.getvalue().splitlines()], err.getvalue()


def test_a_party_as_a_gm_keeps_it_imports_rightly(table):
    page = preview(table.gm, table.campaign, PARTY.encode(), "party.csv")
    assert "have no weight, and count as 0 kg: rope, torch." in page
    assert "Skills Sword 6 · Riding 3 Items rope · torch" in text_of(page, "rows")
    wat, maud = bring_in(table.gm, table.campaign, PARTY.encode(), "party.csv")
    assert (maud.is_npc, maud.height, wat.is_npc, wat.height) == (False, Decimal("1.8"), True, Decimal("2.05"))
    assert [(each.name, each.kind) for each in maud.skills.all()] == [("Sword", "combat"), ("Riding", "physical")]
    assert sheet_of(maud).figures["damage_points"].value == 20 + 6
    assert (wat.species.name, wat.skills.count(), wat.items.count()) == ("Gerdlu", 0, 0)


def test_the_command_says_which_kinds_it_took_from_the_names(tmp_path):
    [maud, _], said = command(tmp_path, PARTY.encode())
    assert maud["figures"]["damage_points"]["value"] == 26
    assert "Sword (combat), Riding (physical)" in said


def test_the_command_stops_at_a_skill_that_it_cannot_place_unless_told(tmp_path):
    with pytest.raises(CommandError, match=r"row 2: Skills: Bow making has no kind.*--skill-kind"):
        command(tmp_path, party("Skills", "Bow making 9, Sword 2"))
    [ada], _ = command(tmp_path, party("Skills", "Bow making 9, Sword 2"), "--skill-kind", "other")
    assert ada["figures"]["damage_points"]["value"] == 20 + 2


@pytest.mark.parametrize(
    ("heading", "cell", "metres"),
    [
        ("Height", "1,80m", "1.8"),
        ("Height", "1.62E+00", "1.62"),
        ("Height", "5'11\"", "1.8"),
        ("Height", "5 ft 11 in", "1.8"),
        ("Height", "6 feet", "1.83"),
        ("Height", "12 m", "12"),
        ("Height (cm)", "180", "1.8"),
        ("Height, in", "70", "1.78"),
        ("Height (cm)", "1.7 m", "1.7"),
    ],
)
def test_a_height_is_read_in_its_unit(heading, cell, metres):
    spreadsheet = read(party(heading, cell))
    assert (spreadsheet.files[0].height, spreadsheet.questions.on(Topic.HEIGHT)) == (Decimal(metres), [])


def test_pasted_cells_keep_the_quotation_marks_that_they_begin_with():
    notes = ['"Never again," he says.', '"Not closed', "Stands 6'2\"", '"Two\nlines, ""quoted"""']
    files = read(party("Notes", *notes, names=('"Lefty" Orrin', "Bors", "Cai", "Dee"))).files
    assert files[0].name == '"Lefty" Orrin'
    assert [file.notes for file in files] == [*notes[:3], 'Two\nlines, "quoted"']


@pytest.mark.parametrize(
    ("cell", "items"),
    [
        ("rope, torch, Sword (1.5 kg)", [("rope", 1, 0), ("torch", 1, 0), ("Sword", 1, 1.5)]),
        ("Rope (2 kg, hempen); Mail (11, maneuver 80)", [("Rope (hempen)", 1, 2), ("Mail", 1, 11)]),
        ("Rope, hempen (2 kg)", [("Rope, hempen", 1, 2)]),
        ("3 torches 0.5 kg; Mail (11 kg, worn, protection 4, covers body)", [("torches", 3, 0.5), ("Mail", 1, 11)]),
        ("Rations (6 x 0,75 kg), Tent (9 kg)", [("Rations", 6, 0.75), ("Tent", 1, 9)]),
    ],
)
def test_a_list_may_mix_plain_words_with_brackets(cell, items):
    assert [(each.name, each.quantity, each.weight) for each in read(party("Gear", cell)).files[0].items] == items


@pytest.mark.parametrize(
    ("cells", "special"),
    [(("x", "-"), [True, False]), (("x", ""), [True, False]), (("no", ""), [False, True])],
)
def test_a_gap_among_ticks_means_no(cells, special):
    assert [file.special for file in read(party("Special", *cells)).files] == special


def test_a_height_of_180_is_asked_about_and_offered_as_centimetres(table):
    page = preview(table.gm, table.campaign, party("Height", "180"), "party.tsv")
    assert "What is a height such as 180 measured in?" in text_of(page, "questions")
    [ada] = bring_in(table.gm, table.campaign, party("Height", "180"), "party.tsv")
    assert ada.height == Decimal("1.8")


@pytest.mark.parametrize(
    ("content", "answer", "column", "value"),
    [
        (party("Height", "6"), {"height": "ft"}, "height", Decimal("1.83")),
        (party("Skills", "Zwerch 6"), {"skill": "combat"}, "skills__kind", "combat"),
        (party("Race", "Elf"), {"species": "Kelaru"}, "species__name", "Kelaru"),
        (party("Race", "Elf"), {"species": " new"}, "species__name", "Elf"),
    ],
)
def test_what_has_no_likely_answer_waits_for_one(table, content, answer, column, value):
    for unanswered in ({}, dict.fromkeys(answer, "nonsense")):
        assert "Answer each question first." in answering(table, content, **unanswered)
    answering(table, content, **answer)
    assert list(table.campaign.characters.filter(name="Ada").values_list(column, flat=True)) == [value]


def test_an_answer_that_spoils_a_row_can_be_changed(table):
    page = answering(table, party("Height", "1800"), height="m", role="player")
    assert "Height: 1800.00 is not" in text_of(page, "rows")
    assert ["player"] in form_data(page, "upload").values()


@pytest.mark.parametrize(("answer", "ages"), [("all", [20, 30, 40]), ("first", [20, 30]), ("last", [30, 40])])
def test_the_gm_says_who_is_a_player_character_and_which_namesakes_come(table, answer, ages):
    answering(table, party("Age", 20, 30, 40, names=("Ada", "Bors", "ADA")), namesakes=answer, role="player")
    arrived = table.campaign.characters.filter(name__in=("Ada", "Bors", "ADA"), is_npc=False)
    assert sorted(sheet_of(each).age for each in arrived) == ages


def test_the_command_names_the_rows_that_share_a_name(tmp_path):
    sheets, said = command(tmp_path, party("Age", 20, 30, names=("Ada", "Ada")))
    assert len(sheets) == 2 and "Ada (rows 2, 3)" in said


def test_a_row_of_averages_is_nobody():
    spreadsheet = read(party("Notes", "", "A dull man", "", names=("Ada", "Average", "Party average")))
    assert [file.name for file in spreadsheet.files] == ["Ada", "Average"]
    assert list(spreadsheet.remarks) == ["Totals and averages are left out: row 4."]
