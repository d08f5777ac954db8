from playwright.sync_api import expect

from characters.library.operations import NewEntry, add_entries
from tests.browser.pressing import choose_under_table, press
from tests.table import url


def test_a_player_on_a_phone_trains_and_buys_with_what_the_gm_awards(table, visit):
    bow = {"price": 12, "price_in": "Silver", "chance": "Chance[Bow]", "damage": "2d6"}
    add_entries(
        table.as_gm, [NewEntry("item", "Longbow", bow), NewEntry("item", "Lamp", {"price": 9, "price_in": "Silver"})]
    )
    table.ranil.skills.create(name="Bow", level=4, chance="45 + 5 * Level", next_level_cost="10 * (Level + 1)")
    gm = visit(table.gm, table.url("roster"))
    player = visit(table.player, url("sheet", table.ranil), width=390, has_touch=True, is_mobile=True)
    counters = player.locator(".counters")
    longbow = player.locator(".offer", has_text="Longbow")

    choose_under_table(gm, "Awards")
    for amount, what in (("60", "Training points"), ("20", "Silver")):
        gm.get_by_label("How many each").fill(amount)
        gm.get_by_label("Of what").fill(what)
        press(gm, "Award")
        expect(gm.get_by_text(f"Awarded {amount} {what} each.")).to_be_visible()
        gm.reload()

    press(player, "Gear")
    expect(counters).to_contain_text("Silver 20")
    press(player, "Buy…")
    press(player, "Buy Longbow")
    expect(player.locator("#purses")).to_have_text("8 Silver")
    expect(player.locator("#wares")).to_contain_text("has 1")
    press(player, "Buy Lamp")
    expect(player.locator("#trouble")).to_contain_text("That costs 9 Silver, and Lt. Ranil has 8.")
    press(player.locator("h1"), "Lt. Ranil")
    expect(longbow).to_contain_text("65%")

    press(player, "Train")
    press(player, "Propose Bow 5")
    training = player.locator("#training")
    expect(training).to_contain_text("60 training points · 50 of them waiting for your GM")
    gm.goto(table.url("roster"))
    expect(gm.locator("#joining")).to_contain_text("Bow: level 4 → 5, for 50 training points")
    press(gm, "Accept")
    expect(training).to_contain_text("10 training points")
    expect(training).to_contain_text("It needs 50 more.")
    press(player.locator("h1"), "Lt. Ranil")
    expect(longbow).to_contain_text("70%")

    player.goto(table.url("journal"))
    for told in ("60 Training points each to Lt. Ranil, Miri", "1 × Longbow, for 12 Silver", "for 50 training points"):
        expect(player.locator("main")).to_contain_text(told)
