"""Filling in a sheet: rows, lists, drafts, and the figures on a phone."""

from collections import Counter
from decimal import Decimal
from urllib.parse import quote_plus

import pytest
from playwright.sync_api import expect

from characters.models import Draft
from rules.actions import Hit
from tests.characters.open_sheet import OpenSheet
from tests.table import url

SKILLS = "Sword 6, Longbow 4, Riding 3, Swimming 2, Sneak 4 60%, Tracking 3, History 1, Ostlery 2"
GEAR = """- Sword 1.5 kg, 70%, 2d8+4 penetrating
- Longbow 1 kg, 55%, 2d6 penetrating
- 20 arrows 50 g
- Chain shirt 9 kg
- Pack 1 kg
- Bedroll 2 kg
- 3 torches 0.5 kg
- rope x2, 2 kg
- Rations (6 × 0.75 kg)
- Waterskin 1,5 kg
- Flint 0.1 kg
- Knife 0.3 kg"""
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def page(table, visit):
    return visit(table.gm, url("edit_sheet", table.ranil))


def line_of(page, name):
    return page.get_by_role("group", name=name, exact=True)


def until_kept(page, text):
    """A beacon may reach the server after the next page has left it."""
    for _ in range(100):
        if Draft.objects.filter(boxes__contains=quote_plus(text)).exists():
            break
        page.wait_for_timeout(100)
    page.reload()


def test_eight_skills_and_twelve_items_get_their_numbers_on_one_page_in_thirteen_actions(table, visit):
    table.ranil.skills.all().delete()
    table.ranil.items.all().delete()
    page = visit(table.gm, url("edit_sheet", table.ranil))
    done = Counter()
    page.on("framenavigated", lambda frame: done.update(["page"]))

    def act(action, *values):
        done["action"] += 1
        action(*values)

    act(page.get_by_role("button", name="Add a skill").click)
    act(page.locator(":focus").evaluate, PASTE, SKILLS)
    expect(line_of(page, "Sword")).to_contain_text("kind suggested")
    expect(line_of(page, "Ostlery").get_by_label("Kind")).to_be_focused()
    expect(page.locator("#figure-damage_points summary b")).to_have_text("33")
    act(page.keyboard.type, "O")
    act(page.locator("#item-list summary").click)
    act(page.get_by_label("List of items").fill, GEAR)
    act(page.get_by_role("button", name="Add these items").click)
    shirt = line_of(page, "Chain shirt")
    act(shirt.get_by_role("button", name="More").click)
    act(shirt.get_by_label("Worn").check)
    act(shirt.get_by_label("Protection").fill, "4")
    act(shirt.get_by_label("Body").check)
    act(line_of(page, "Bedroll").get_by_role("button", name="More").click)
    act(line_of(page, "Bedroll").get_by_label("Inside").select_option, "Pack")
    expect(line_of(page, "Bedroll").locator(".gist")).to_have_text("in Pack")
    assert done["page"] == 0
    act(page.locator("#save").click)
    page.wait_for_url(url("sheet", table.ranil))

    assert done == {"action": 13, "page": 1}
    kinds = ["combat", "combat", "physical", "physical", "covert", "environment", "mental", "other"]
    assert list(table.ranil.skills.values_list("kind", "level")) == list(
        zip(kinds, [6, 4, 3, 2, 4, 3, 1, 2], strict=True)
    )
    items = {item.name: item for item in table.ranil.items.all()}
    assert len(items) == 12 and sum(item.weight * item.quantity for item in items.values()) == Decimal("27.4")
    assert (items["Sword"].chance, items["Sword"].damage, items["Chain shirt"].protection) == ("70", "2d8+4", 4)
    assert items["Bedroll"].inside == items["Pack"].key


def test_enter_adds_the_next_row_and_a_draft_outlasts_a_reload_a_link_and_a_closed_tab(table, page):
    page.locator("#id_ST").press("Enter")
    expect(page.locator("#id_AG")).to_be_focused()
    page.get_by_role("button", name="Add an item").click()
    with page.expect_response("**/recompute/"):
        for key in (*"Axe", "Tab", "2", "Enter", "Enter", *"Tent", "Tab", "5", "Tab", "2", "Enter"):
            page.keyboard.press(key)
    expect(page.locator("#item-rows > [data-new]")).to_have_count(3)
    expect(page.locator("#figure-weight_carried summary b")).to_have_text("43")
    page.reload()
    expect(line_of(page, "Tent").get_by_label("Quantity")).to_have_value("2")

    # From here on no recompute leaves, as when the last key comes just before the tap.
    stop_recomputing = "addEventListener('htmx:confirm', event => event.preventDefault())"
    page.evaluate(stop_recomputing)
    page.locator("#id_notes").fill("Before the link")
    page.locator("h1 a").click()
    until_kept(page, "Before the link")
    page.get_by_role("link", name="Edit unsaved draft").click()
    expect(page.locator("#id_notes")).to_have_value("Before the link")

    page.evaluate(stop_recomputing)
    page.locator("#id_notes").fill("Before closing")
    tab = page.context.new_page()
    page.close()
    tab.goto(url("sheet", table.ranil))
    until_kept(tab, "Before closing")
    tab.get_by_role("link", name="Edit unsaved draft").click()
    expect(tab.locator("#id_notes")).to_have_value("Before closing")
    assert table.ranil.items.count() == 4

    tab.on("dialog", lambda dialog: dialog.accept())
    tab.locator("#id_notes").fill("Never mind")
    tab.get_by_role("button", name="Discard").click()
    tab.wait_for_url(url("sheet", table.ranil))
    assert not table.ranil.drafts.exists()


def test_saving_adds_a_list_that_is_still_in_its_box_and_opens_a_row_with_a_problem(table, page):
    pack = line_of(page, "Pack")
    pack.get_by_role("button", name="More").click()
    pack.get_by_label("Damage dice").fill("lots")
    pack.get_by_role("button", name="More").click()
    page.locator("#item-list summary").click()
    page.get_by_label("List of items").fill("Axe, Tent")
    page.locator("#save").click()
    expect(page.locator("#status")).to_contain_text("Not saved")
    expect(pack.get_by_label("Damage dice")).to_be_focused()
    pack.get_by_label("Damage dice").fill("1d4")
    page.keyboard.press("Control+s")
    expect(page.locator("#status")).to_have_text("Saved")
    expect(pack.get_by_label("Damage dice")).to_be_visible()
    assert table.ranil.items.count() == 6 and not table.ranil.drafts.exists()


def test_on_a_phone_what_moved_stays_in_view_and_nothing_moves_or_covers_the_box(table, visit):
    page = visit(table.player, url("edit_sheet", table.ranil), width=360)
    rations = table.ranil.items.get(name="Rations")
    quantity = line_of(page, "Rations").get_by_label("Quantity")
    factor = page.locator("#id_encumbrance_factor")
    factor.focus()
    table.set(rations, quantity=4)
    table.campaign.announce()
    expect(quantity).to_have_value("4")
    expect(factor).to_be_focused()

    place = factor.bounding_box()
    factor.fill("3")
    expect(page.locator(".moves span", has_text="Encumbrance")).to_be_in_viewport(ratio=1)
    table.record(table.ranil, Hit(5))
    OpenSheet(table.gm, table.ranil).type(ST="150").save()
    expect(page.get_by_text("This sheet has changed since you began")).to_be_in_viewport()
    assert factor.bounding_box() == pytest.approx(place, abs=1)
    expect(factor).to_have_value("3")
    assert page.locator("#edit-bar").bounding_box()["height"] < 100

    page.get_by_role("button", name="Figures").click()
    expect(page.locator("#figure-lift summary b")).to_have_text("150")
    expect(page.locator("#figure-lift")).to_be_in_viewport()
    page.get_by_role("button", name="Close").click()
    assert factor.bounding_box() == pytest.approx(place, abs=1)
    page.keyboard.press("Control+s")
    expect(page.locator("#status")).to_have_text("Saved")
    assert factor.bounding_box() == pytest.approx(place, abs=1)

    page.locator("#id_AG").fill("141")
    quantity.fill("5")
    expect(page.locator("#status strong")).to_have_text("Unsaved changes 1 for your GM")
    expect(page.locator(".proposed input")).to_have_id("id_AG")
