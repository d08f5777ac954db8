"""Two people change the same sheet, each in a browser of their own."""

import pytest
from playwright.sync_api import expect

from tests.characters.open_sheet import OpenSheet
from tests.table import sheet_of, url

THEIRS = "The same long start.\n" * 60 + "The GM's ending."


@pytest.fixture
def page(table, visit):
    return visit(table.player, url("edit_sheet", table.ranil))


def until_recomputed(page):
    return page.expect_response(lambda response: response.url.endswith("/recompute/"))


@pytest.mark.parametrize(
    ("choice", "kept"), [("Replace it with mine", "Mine, all mine"), ("Keep that", THEIRS)], ids=["mine", "theirs"]
)
def test_both_texts_stay_in_view_until_the_second_person_chooses(table, page, choice, kept):
    notes, theirs = page.locator("#id_notes"), page.locator(".clash .theirs")
    notes.fill("Mine")
    OpenSheet(table.gm, table.ranil).type(notes=THEIRS).save()
    page.locator("#save").dblclick()
    expect(theirs).to_have_text(THEIRS)
    theirs.evaluate("box => box.scrollTop = 300")
    with until_recomputed(page):
        notes.fill("Mine, all mine")
    with until_recomputed(page):
        OpenSheet(table.gm, table.ranil).type(ST="150").save()
    expect(page.locator("#figure-lift-summary")).to_contain_text("150")
    page.locator("#save").dblclick()
    page.keyboard.press("Control+s")
    expect(theirs).to_have_text(THEIRS)
    expect(notes).to_have_value("Mine, all mine")
    assert theirs.evaluate("box => box.scrollTop") == 300
    assert sheet_of(table.ranil).notes == THEIRS

    with until_recomputed(page):
        page.get_by_label(choice).check()
    expect(page.locator("#status")).to_contain_text("Unsaved changes")
    expect(page.get_by_label(choice)).to_be_checked()
    page.keyboard.press("Control+s")
    expect(page.locator("#status")).to_have_text("Saved")
    expect(theirs).to_have_count(0)
    expect(notes).to_have_value(kept)
    assert sheet_of(table.ranil).notes == kept


def test_a_row_that_someone_removed_clashes_in_its_place(table, page):
    pack = table.ranil.items.get(name="Pack")
    line = page.get_by_role("group", name="Pack", exact=True)
    line.get_by_label("Quantity").fill("2")
    OpenSheet(table.gm, table.ranil).type_in(pack, remove="on").save()
    expect(line.locator(".clash")).to_contain_text("(removed)")
    line.get_by_label("Replace it with mine").check()
    page.keyboard.press("Control+s")
    expect(page.locator("#status")).to_have_text("Saved")
    assert table.ranil.items.values_list("weight", "quantity").get(name="Pack") == (14, 2)


def test_keys_pressed_during_a_save_do_not_undo_what_it_merged_in(table, visit):
    table.set(table.ranil, notes="One.\nTwo.\nThree.")
    page = visit(table.player, url("edit_sheet", table.ranil))
    held = []
    page.route(page.url, lambda route: held.append(route), times=1)
    page.locator("#id_notes").fill("One.\nTwo.\nThree.\nFour")
    with page.expect_request(page.url):
        page.keyboard.press("Control+s")
    page.keyboard.type(" and more.")
    OpenSheet(table.gm, table.ranil).type(notes="First.\nTwo.\nThree.").save()
    held[0].continue_()
    expect(page.locator("#id_notes")).to_have_js_property("defaultValue", "First.\nTwo.\nThree.\nFour")
    page.keyboard.press("Control+s")
    expect(page.locator("#status")).to_have_text("Saved")
    assert sheet_of(table.ranil).notes == "First.\nTwo.\nThree.\nFour and more."
