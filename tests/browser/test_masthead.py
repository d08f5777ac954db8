import pytest
from playwright.sync_api import expect

from tests.browser.pressing import press


@pytest.mark.parametrize(("visitor", "journal"), [("gm", "Journal"), ("player", "Story")])
def test_the_masthead_is_one_row_at_any_width_and_leads_everywhere_once(table, visit, visitor, journal):
    table.set(table.campaign, name="The Long Road " * 8)
    page = visit(getattr(table, visitor), table.url("roster"))
    nav = page.get_by_role("navigation", name="Campaign")
    for width in (360, 769, 1000, 1366):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.get_by_role("banner").bounding_box()["height"] <= 48
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert nav.get_by_role("link").count() < 8
        expect(page.locator("#now")).to_be_in_viewport(ratio=1)
        nav.get_by_text("Table", exact=True).click()
        for name in ("Roster", "Encounter", "Rolls", "Stash", journal, "Print", "People", "House rules"):
            expect(nav.get_by_role("link", name=name, exact=True)).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")
        expect(nav.get_by_role("link", name="People")).to_be_hidden()
    press(page, journal)
    expect(nav.locator("[aria-current=page]:visible")).to_have_text(journal)
