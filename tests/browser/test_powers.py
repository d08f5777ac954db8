"""A power is typed in on a phone."""

from playwright.sync_api import expect

from tests.table import url


def test_a_gm_types_in_a_blessing_and_sees_its_numbers_follow_the_draft(table, visit):
    table.miri.counters.create(name="Prayers", value=3)
    page = visit(table.gm, url("edit_sheet", table.miri), width=390)
    page.get_by_role("button", name="Add a power").click()
    page.keyboard.type("Bless")
    bless = page.locator("#power-rows .line")
    bless.get_by_role("button", name="More").click()
    bless.get_by_label("Description").fill("A warm light runs along the blade.")
    bless.get_by_label("Paid with").click()
    bless.get_by_role("button", name="Prayers").click()
    first, second, third = bless.locator(".amount-line").all()
    expect(second).to_be_hidden()
    first.get_by_label("Adds to").select_option(label="The chance of…")
    first.get_by_label("Skill, weapon or power").fill("Sword")
    first.get_by_label("Amount").fill("5 * Level + Level[Runes]")
    second.get_by_label("Adds to").select_option(label="Strength")
    second.get_by_label("Amount").fill("2")
    expect(third).to_be_visible()

    bless.get_by_label("Level", exact=True).fill("3")
    page.get_by_role("button", name="Add a skill").click()
    page.keyboard.type("Runes")
    runes = page.locator("#skill-rows .line").last
    runes.get_by_label("Kind").select_option("mental")
    runes.get_by_label("Level", exact=True).fill("2")
    expect(first.locator(".formula-answer")).to_have_text("For Miri: 17")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_role("button", name="Save", exact=True).click()
    page.wait_for_url(f"**{url('sheet', table.miri)}")
    saved = table.miri.powers.get()
    assert (saved.paid_with, saved.effect) == ("Prayers", {"Chance[Sword]": "5 * Level + Level[Runes]", "ST": "2"})
