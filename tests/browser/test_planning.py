from playwright.sync_api import expect

from tests.browser.pressing import press
from tests.browser.test_every_page import faults_found
from tests.characters.bestiary import wolf_of


def test_a_plan_is_saved_as_it_is_edited_and_its_copies_are_made_once(table, visit):
    wolf_of(table)
    gm = visit(table.gm, table.url("encounters"))
    press(gm, "New encounter")
    gm.get_by_label("Name of the encounter").fill("Ford")
    gm.get_by_label("Add to foes").focus()
    gm.get_by_label("Add to foes").select_option(label="Wolf")
    foes = gm.get_by_role("region", name="Foes")
    foes.get_by_role("button", name="Add").click()
    expect(foes).to_contain_text("Bite 60% 2d6")
    gm.get_by_role("button", name="Take out: Miri").click()
    expect(gm.locator(".plan-line .name")).to_have_text(["Lt. Ranil", "Wolf"])

    gm.get_by_label("Unready: Wolf").check()
    expect(gm.get_by_label("Metres")).to_be_visible()
    assert faults_found(gm) == []

    other_tab = visit(table.gm, table.campaign.encounters.get(name="Ford").get_absolute_url())
    gm.get_by_label("How many: Wolf").fill("5")
    expect(other_tab.get_by_label("How many: Wolf")).to_have_value("5")
    other_tab.get_by_label("How many: Wolf").fill("2")
    expect(gm.get_by_label("How many: Wolf")).to_have_value("2")
    assert table.campaign.characters.count() == 3

    gm.get_by_label("How many: Wolf").fill("4")
    gm.get_by_role("button", name="Roll reaction times and start").dblclick()
    for page in (gm, other_tab):
        expect(page.locator("#order")).to_contain_text("Wolf 4")
    gm.go_back()
    gm.reload()
    expect(gm.get_by_role("button", name="Roll reaction times and start")).to_have_count(0)
    assert table.campaign.characters.filter(name__startswith="Wolf").count() == 4
