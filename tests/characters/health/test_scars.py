from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.health.scars import scars_of
from rules.actions import AddWound, Hit, Part
from rules.calendar import DAY
from tests.reading import parse, pdf_text, words
from tests.table import sheet_of, undo, url


def scars(person, character):
    page = parse(person.read(url("sheet", character)))
    return [words(each) for each in page.iter() if each.get("class") == "scar"]


def test_only_an_injury_that_has_healed_and_stands_leaves_a_scar(body_table):
    table = body_table
    table.record(table.ranil, AddWound(3, cause=f"Bitten by {table.ambusher.name}", part=Part.LEFT_ARM, injury=1))
    table.record(table.ranil, Hit(2, "Bruise", past_vp=True))
    undo(table.record(table.ranil, AddWound(3, cause="Mistake", injury=1)))
    sheet = sheet_of(table.ranil)
    with CaptureQueriesContext(connection) as made:
        assert scars_of(table.ranil, sheet) == []
    assert not made

    healing = table.pass_time(30 * DAY)
    assert scars(table.gm, table.ranil) == [f"Scar: Bitten by {table.ambusher.name}, 1 January 1000"]
    [as_the_player_sees_it] = scars(table.player, table.ranil)
    printed = " ".join(pdf_text(table.gm.get(url("sheet_pdf", table.ranil)).getvalue()).split())
    assert "Scar. Left arm: Bitten by" in printed
    assert table.ambusher.name not in as_the_player_sees_it + printed
    undo(healing)
    assert scars(table.gm, table.ranil) == []
