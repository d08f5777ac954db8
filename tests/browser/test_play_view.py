"""Ranil's sheet in the example campaign, on a laptop and on a phone."""

import pytest
from playwright.sync_api import expect

from characters import example
from tests.table import Person

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
TABS = ("Play", "Figures", "Gear", "Notes")


@pytest.fixture
def ranils_sheet(transactional_db, visit):
    people = {name: Person(name) for name in ("gm", "ranil", "miri")}
    campaign = example.load(*(person.user for person in people.values()))
    address = campaign.characters.get(name="Lt. Ranil").get_absolute_url()

    def open_as(name, screen):
        page = visit(people[name], address, has_touch=screen is PHONE)
        page.set_viewport_size(screen)
        page.locator("#chart svg").first.wait_for(state="attached")
        page.evaluate("document.fonts.ready")
        return page

    return open_as


def screens(page):
    return page.evaluate("document.documentElement.scrollHeight / innerHeight")


def bottom_of(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["y"] + box["height"]


def tab(page, name):
    return page.locator("#sheet-tabs").get_by_role("button", name=name)


def test_the_first_screen_holds_what_play_needs_and_the_whole_sheet_is_short(ranils_sheet):
    for name in ("ranil", "gm"):
        laptop = ranils_sheet(name, LAPTOP)
        for part in ("h1", ".sheet-stats", ".health", "#recovery", "#offers"):
            assert bottom_of(laptop, part) <= LAPTOP["height"], (name, part)
        assert screens(laptop) <= 2

        phone = ranils_sheet(name, PHONE)
        tabs_top = phone.locator("#sheet-tabs").bounding_box()["y"]
        assert bottom_of(phone, "#sheet-tabs") == PHONE["height"]
        for part in (".health", ".offers"):
            assert bottom_of(phone, part) <= tabs_top, (name, part)
        for title in TABS:
            tab(phone, title).tap()
            assert screens(phone) <= 3, (name, title)
            assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        laptop.close()
        phone.close()


def test_a_tap_rolls_a_hit_is_a_click_and_a_number_and_the_tab_stays(ranils_sheet):
    phone = ranils_sheet("ranil", PHONE)
    tab(phone, "Figures").tap()
    phone.reload()
    expect(phone.locator("#vitals")).to_be_hidden()
    phone.get_by_role("button", name="Roll Area, 21%").tap()
    result = phone.locator(".result")
    expect(result).to_contain_text("Area avoidance: needed under 21")
    expect(result).to_be_in_viewport(ratio=1)
    assert result.bounding_box()["y"] > PHONE["height"] * 2 / 3
    result.locator("summary").tap()
    expect(result.get_by_text("20 rolls in 100 succeed")).to_be_visible()

    gm = ranils_sheet("gm", LAPTOP)
    gm.get_by_role("link", name="Hurt").click()
    gm.keyboard.type("9")
    gm.keyboard.press("Enter")
    # The chain shirt stops 4.
    expect(gm.locator("#vitals")).to_contain_text("VP 11 of 16")
    gm.keyboard.press("Escape")
    expect(gm.get_by_role("link", name="Hurt")).to_be_focused()

    expect(phone.locator("#vitals")).to_contain_text("VP 11 of 16")
    expect(tab(phone, "Figures")).to_have_attribute("aria-pressed", "true")
    expect(phone.locator("#vitals")).to_be_hidden()
    phone.get_by_role("button", name="Put the result away").tap()
    expect(result).to_be_hidden()
