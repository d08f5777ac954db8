import pytest
from playwright.sync_api import expect

from rules.actions import Hit
from tests.browser.pressing import press


def test_a_note_outlasts_a_lost_login_and_reaches_a_phone_that_is_searching(table, visit):
    table.record(table.ranil, Hit(5, "Crossbow bolt"))
    phone = visit(table.player, table.url("journal"), width=360)
    expect(phone.locator(".event")).to_contain_text("Crossbow bolt")
    phone.get_by_label("Search").fill("ford")
    expect(phone.get_by_text("Nothing matches")).to_be_visible()

    gm = visit(table.gm, table.url("new_note"))
    gm.get_by_label("Note", exact=True).fill("We hold the **ford**.")
    expect(gm.get_by_role("button", name="Save for GMs only")).to_be_visible()
    gm.get_by_label("Everyone").check()
    gm.get_by_role("button", name="Preview").click()
    expect(gm.locator("#preview strong")).to_have_text("ford")
    login = [cookie for cookie in gm.context.cookies() if cookie["name"] == "sessionid"]
    gm.context.clear_cookies(name="sessionid")
    gm.get_by_role("button", name="Save for everyone").click()
    expect(gm.locator("#trouble")).to_contain_text("You are logged out")
    gm.context.add_cookies(login)
    gm.keyboard.press("Control+Enter")
    gm.get_by_role("button", name="Pin").click()
    expect(gm.locator(".pins summary")).to_contain_text("We hold the ford.")

    expect(phone.locator(".event strong")).to_have_text("ford")
    expect(phone.get_by_label("Search")).to_be_focused()


@pytest.mark.parametrize("fate", ["for GMs only", "deleted"])
def test_a_note_that_is_taken_back_goes_from_the_screens_that_show_it(table, visit, fate):
    note = table.campaign.notes.create(clock=0, text="The cook is a spy", by_a_gm=True, pinned=True)
    screens = [visit(table.player, path) for path in (note.get_absolute_url(), table.url("journal"))]
    screens[1].locator(".pins summary").click()
    for screen in screens:
        expect(screen.locator("main")).to_contain_text("The cook is a spy")

    gm = visit(table.gm, table.url("edit_note", note.pk))
    if fate == "deleted":
        gm.on("dialog", lambda dialog: dialog.accept())
        gm.get_by_role("button", name="Delete").click()
    else:
        gm.get_by_label("GMs only").check()
        gm.get_by_role("button", name="Save for GMs only").click()
    for screen in screens:
        expect(screen.locator("body")).not_to_contain_text("cook", timeout=20_000)
        assert "cook" not in screen.title()


def test_a_gm_sees_beside_a_cause_what_players_will_read(table, visit):
    gm = visit(table.gm, table.ranil.get_absolute_url())
    press(gm, "Hurt")
    gm.get_by_label("Cause").fill("The serpent’s bite")
    expect(gm.locator(".players-read")).to_have_text("Players will read: someone’s bite")
    gm.get_by_label("Cause").fill("A rock")
    expect(gm.locator(".players-read")).to_have_count(0)


def test_a_gm_is_warned_of_a_hidden_name_in_a_background_and_can_leave_it_unsaved(table, visit):
    gm = visit(table.gm, table.ranil.get_absolute_url())
    press(gm.locator("#identity"), "Edit")
    assert gm.get_by_label("Background").bounding_box()["width"] > 600
    gm.get_by_label("Background").fill("Raised by the serpent.")
    expect(gm.locator(".players-read")).to_contain_text("Players will read “the serpent”")
    gm.on("dialog", lambda dialog: dialog.accept())
    press(gm, "Discard")
    press(gm.locator("#identity"), "Edit")
    expect(gm.get_by_label("Background")).not_to_have_value("Raised by the serpent.")
    press(gm, "Back to sheet")
    expect(gm.locator("#vitals")).to_be_visible()
