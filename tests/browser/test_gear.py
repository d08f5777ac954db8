from playwright.sync_api import expect

from tests.table import url


def test_a_player_packs_drops_counts_finds_and_gives_gear(table, visit):
    table.ranil.items.filter(name="Sword").update(chance=70, damage="2d8")
    for number in range(20):
        table.ranil.items.create(name=f"Trinket {number}")
    page = visit(table.player, url("sheet", table.ranil))
    load = page.locator("#gear-load")
    tray = page.get_by_role("dialog")

    for _ in range(2):
        page.get_by_label("One less of Rations").click()
    expect(load).to_have_text("29.5 kg carried")

    page.get_by_label("Give Sword").click()
    tray.get_by_label("Container").select_option(label="In Pack")
    tray.get_by_role("button", name="Put in").click()
    expect(page.get_by_text("Holds 1 thing")).to_be_visible()
    page.get_by_label("Put down Pack").click()
    expect(load).to_have_text("14 kg carried")
    expect(page.locator("#offers")).not_to_contain_text("2d8")

    page.get_by_label("Give Rations").click()
    tray.get_by_label("How many").fill("9")
    tray.get_by_role("button", name="Miri").click()
    expect(tray).to_contain_text("Only 4 of Rations")
    tray.get_by_label("How many").fill("3")
    tray.get_by_role("button", name="Miri").click()
    expect(load).to_have_text("11.75 kg carried")
    assert table.miri.items.get(name="Rations").quantity == 3

    page.get_by_label("Find an item").fill("swo")
    expect(page.get_by_label("Give Rations")).to_be_hidden()
    page.get_by_label("Pick up Sword").click()
    expect(page.locator("#offers")).to_contain_text("2d8")
    expect(page.get_by_label("Give Rations")).to_be_hidden()


def test_a_tray_that_cannot_be_fetched_says_so_and_opens_at_the_next_tap(table, visit):
    page = visit(table.player, url("sheet", table.ranil))
    page.context.set_offline(True)
    page.get_by_label("Give Sword").click()
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.get_by_label("Give Sword").click()
    expect(page.get_by_role("dialog")).to_contain_text("Sword")


def test_of_two_trays_asked_for_the_later_one_opens(table, visit):
    page = visit(table.player, url("sheet", table.ranil))
    slow = page.get_by_label("Give Sword")
    page.route(f"**{slow.get_attribute('href')}", lambda route: None)
    with page.expect_event("requestfailed") as given_up:
        slow.click()
        page.get_by_label("Give Rations").click()
    assert given_up.value.url.endswith(slow.get_attribute("href"))
    expect(page.locator("#tray-title")).to_contain_text("Rations")
