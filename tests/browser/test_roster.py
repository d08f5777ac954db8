from playwright.sync_api import expect

from characters.roster import operations
from rules.actions import Hit


def test_ticks_outlast_a_search_a_page_and_a_change_and_raise_only_what_applies(table, visit):
    operations.copy(table.as_gm, [table.ambusher.pk], 50)
    page = visit(table.gm, table.url("roster"))
    bar = page.locator("#bulk")
    buttons = bar.locator("button:visible, summary:visible")
    expect(bar).to_be_hidden()
    page.get_by_label("Tick Miri").check()
    expect(buttons).to_have_text(["Clear", "Group", "Copy", "Player", "Other"])

    page.get_by_role("link", name="Next").click()
    page.get_by_label("Tick Dragon-Serpent Ambusher 50").check()
    expect(buttons).to_have_text(["Clear", "Reveal", "Group", "Copy", "Player", "Other"])
    page.get_by_label("Search").press_sequentially("ranil")
    expect(page.locator("#roll .name")).to_have_text(["Lt. Ranil"])
    page.get_by_label("Tick all under The party").check()
    table.record(table.ranil, Hit(5))
    expect(page.locator("#roll")).to_contain_text("28/33")
    expect(page.get_by_label("Tick Lt. Ranil")).to_be_checked()
    expect(bar).to_contain_text("3 ticked (2 not shown above): Miri, Dragon-Serpent Ambusher 50, Lt. Ranil")

    bar.get_by_text("Copy", exact=True).click()
    page.get_by_label("Copies").fill("0")
    page.get_by_label("Copies").press("Enter")
    expect(page.get_by_label("Copies")).to_have_attribute("aria-invalid", "true")
    expect(bar).to_contain_text("3 ticked")
    bar.get_by_role("button", name="Reveal").click()
    expect(page.get_by_text("Revealed: 3 characters.")).to_be_visible()
    expect(page.get_by_label("Search")).to_have_value("ranil")
    expect(bar).to_be_hidden()
    assert table.campaign.characters.get(is_npc=True, hidden=False).name == "Dragon-Serpent Ambusher 50"


def test_a_tick_goes_with_a_character_whom_someone_else_deletes(table, visit):
    page = visit(table.gm, table.url("roster"))
    page.get_by_label("Tick all under The party").check()
    operations.delete(table.as_gm, [table.miri.pk])
    expect(page.locator("#bulk output")).to_have_text("1 ticked: Lt. Ranil")
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#roll :checked")).to_have_count(0)
