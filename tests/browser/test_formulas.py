"""A GM adds a stat and a figure, and a weapon follows its skill."""

from playwright.sync_api import expect

from tests.table import url


def test_a_gm_adds_luck_and_nerve_and_a_raised_skill_moves_its_weapon(table, visit):
    page = visit(table.gm, table.url("house_rules"), width=390)
    page.get_by_role("link", name="House stats and figures").click()
    page.get_by_role("link", name="Add a stat").click()
    page.get_by_label("Name").fill("Luck")
    page.get_by_label("Default").fill("50")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Add a figure").click()
    page.get_by_label("Name").fill("Steady nerve")
    page.get_by_label("Formula").fill("WI / 2 + lu")
    page.get_by_role("button", name="Luck", exact=True).click()
    page.keyboard.type(" / 5")
    expect(page.locator(".formula-answer")).to_have_text("For Lt. Ranil: 70")
    page.get_by_label("It is a chance").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Steady nerve is now on every sheet.")).to_be_visible()

    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(url("edit_sheet", table.ranil))
    sword = page.locator("#item-rows").get_by_role("group", name="Sword", exact=True)
    sword.get_by_role("button", name="More").click()
    sword.get_by_label("Chance").fill("40 + 5 * Level[sw")
    sword.get_by_role("button", name="Level[Sword]").click()
    expect(sword.locator(".formula-answer")).to_have_text("For Lt. Ranil: 70")
    page.locator("#skill-rows").get_by_role("group", name="Sword", exact=True).get_by_label("Level").fill("7")
    page.get_by_label("Luck", exact=True).fill("60")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#offers").get_by_role("button", name="Sword")).to_contain_text("75%")
    page.get_by_role("button", name="Roll Steady nerve, 72%").click()
    expect(page.locator("#own-rolls")).to_contain_text("Steady nerve")
