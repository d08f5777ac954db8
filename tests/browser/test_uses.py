"""Powers and weapons that cost something, between a player's phone and the GM's laptop."""

from playwright.sync_api import expect

from rules.actions import Hit, Part
from tests.browser.pressing import press
from tests.characters.exchange.games import campaign_of
from tests.table import Person, url

PHONE = {"width": 390, "has_touch": True}


def tap(page, name):
    page.locator("#offers").get_by_role("button", name=name).click()


def test_miri_heals_ranil_and_blesses_his_sword_and_his_bow_costs_an_arrow(body_table, visit):
    table = body_table
    table.miri.powers.create(name="Mend", text="Closes a wound.", healing="6", cost="3")
    table.miri.powers.create(name="Bless", effect={"Chance[Sword]": "10"}, lasts="10", cost="2")
    table.ranil.items.filter(name="Sword").update(chance="70", damage="2d6")
    table.ranil.items.create(name="Shortbow", damage="4", paid_with="Shafts")
    table.ranil.items.create(name="Shafts", quantity=1)
    table.record(table.ranil, Hit(8, "A spear", part=Part.LEFT_LEG, past_vp=True))
    miri = visit(table.other, url("sheet", table.miri), **PHONE)
    gm = visit(table.gm, url("sheet", table.ranil))
    waiting = gm.locator("#waiting li")

    miri.get_by_label("About Mend").tap()
    expect(miri.get_by_text("Closes a wound.")).to_be_visible()
    for number, power in enumerate(("Mend", "Bless"), 1):
        tap(miri, power)
        expect(miri.locator(".targets button")).to_have_count(2)
        miri.locator(".targets").get_by_role("button", name="Lt. Ranil").tap()
        expect(miri.locator(".result")).to_contain_text(f"It costs {4 - number} EP. On Lt. Ranil. waits for the GM")
        expect(waiting).to_have_count(number)
        miri.get_by_role("button", name="Put the result away").tap()
    expect(gm.locator("#offers").get_by_role("button", name="Sword 2d6")).to_contain_text("70%")
    waiting.filter(has_text="Bless").get_by_role("button", name="Apply").click()
    expect(gm.locator("#offers").get_by_role("button", name="Sword 2d6")).to_contain_text("80%")
    waiting.get_by_role("button", name="Apply").press("Enter")
    expect(gm.locator("#story")).to_contain_text("Heal: Miri: Mend")
    expect(gm.locator("#tray")).to_be_hidden()
    assert table.ranil.injuries.get().left == 2

    tap(gm, "Shortbow")
    expect(gm.locator("#offers").get_by_role("button", name="Shortbow")).to_be_disabled()
    expect(gm.locator("#offers")).to_contain_text("Needs 1 × Shafts, with none at hand")
    expect(waiting).to_have_count(1)
    press(gm, "Undo Shortbow")
    expect(gm.locator("#offers").get_by_role("button", name="Shortbow")).to_be_enabled()
    expect(gm.locator("#tray")).to_be_hidden()


def test_a_heros_bolt_costs_ep_and_lands_on_all_who_are_ticked(transactional_db, visit):
    person = Person("Gwen")
    campaign = campaign_of(person, "men-and-supermen")
    stats = dict.fromkeys(list(campaign.ruleset.stat_names)[:-1], 12)
    hero, *thugs = (
        campaign.characters.create(name=name, stats=stats, height=2, overrides={"ep": 30})
        for name in ("Arc", "Thug", "Heavy")
    )
    hero.powers.create(name="Lightning bolt", damage="5", cost="4", reach="area")
    gm = visit(person, url("sheet", hero))
    tap(gm, "Lightning bolt")
    for thug in thugs:
        gm.locator(".targets").get_by_label(thug.name).check()
    press(gm, "Roll")
    expect(gm.locator("#vitals")).to_contain_text("EP 26 of 30")
    assert [thug.entries.get().state["vp_lost"] for thug in thugs] == [5, 5]
