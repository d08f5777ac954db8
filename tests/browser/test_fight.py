"""The GM's screen on a laptop, and a player's turn on a phone."""

import pytest
from playwright.sync_api import expect

from characters.encounters import combatants
from characters.library.operations import NewEntry, add_entries
from characters.models import Roll, Step
from characters.roster import operations as roster
from tests.browser.pressing import press
from tests.browser.test_every_page import faults_found
from tests.browser.test_second_clicks import click_twice
from tests.table import sheet_of, url

AMBUSHER = "Dragon-Serpent Ambusher"
COUNT_ACTIONS = """() => {
  window.actions = 0;
  for (const name of ["pointerdown", "keydown", "wheel"]) addEventListener(name, () => (window.actions += 1), true);
}"""
OVERFLOWING = """() => [...document.querySelectorAll("html, main, .fight > *, #stat-block, #treatment")]
  .filter((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.id || each.className || each.tagName)"""


@pytest.fixture
def table(body_table):
    """Every attack does one point, so nobody falls."""
    for character, weapon in (
        (body_table.ranil, "Sword"),
        (body_table.miri, "Staff"),
        (body_table.ambusher, "Crossbow"),
    ):
        character.items.filter(name=weapon).update(chance="70", damage="1")
    return body_table


def fight_of(table, fighters):
    fight = table.campaign.encounters.create(name="Ambush on the road to Biret", stage="running", turn=fighters[0])
    combatants.join(fight, fighters)
    return fight


def laptop(visit, table, fight):
    page = visit(table.gm, fight.get_absolute_url())
    page.set_viewport_size({"width": 1366, "height": 768})
    return page


def test_three_rounds_of_eight_take_two_taps_a_turn(table, visit):
    foes = roster.copy(table.as_gm, [table.ambusher.pk], 6)
    fighters = [table.ranil, *foes, table.miri]
    gm = laptop(visit, table, fight_of(table, fighters))
    gm.evaluate(COUNT_ACTIONS)
    for round in (1, 2, 3):
        for fighter in fighters:
            expect(gm.locator("#stat-block h2")).to_have_text(fighter.name)
            gm.locator("#stat-block").get_by_role("radio").click()
            # Six foes running strike at Ranil, so the same two spots are tapped as fast as the page allows.
            press(gm, "Target Lt. Ranil" if fighter in foes else f"Target {foes[round]}")
            expect(gm.locator(".happening").first).to_contain_text(f"{fighter} →")
        press(gm, f"Begin round {round + 1}")
    expect(gm.locator("h1")).to_contain_text("round 4")
    assert gm.evaluate("window.actions") == 3 * (8 * 2 + 1) <= 55
    hits = Roll.objects.filter(result__succeeded=True, character__in=foes).count()
    assert Roll.objects.count() == 24 and sheet_of(table.ranil).state.vp_lost == min(hits, 16)


def test_ten_fit_a_laptop_and_everything_is_done_in_place(table, visit):
    table.miri.powers.create(name="Sunburst", damage="3", cost="2", reach="area")
    add_entries(table.as_gm, [NewEntry("effect", "Prone")])
    foes = roster.copy(table.as_gm, [table.ambusher.pk], 7)
    gm = laptop(visit, table, fight_of(table, [table.ambusher, *foes, table.ranil, table.miri]))
    acting = gm.locator("#stat-block h2")

    gm.get_by_role("radio", name="Crossbow").click()
    click_twice(gm, gm.get_by_role("button", name="Target Miri"))
    expect(acting).to_have_text(f"{AMBUSHER} 1")
    assert Roll.objects.count() == 1

    # The next attack is chosen before the last is answered, and that tap is not lost.
    held = []
    gm.route("**/use/", lambda route: held.append(route), times=1)
    gm.get_by_role("radio", name="Crossbow").click()
    press(gm, "Target Miri")
    gm.get_by_role("radio", name="Crossbow").click()
    held[0].continue_()
    expect(acting).to_have_text(f"{AMBUSHER} 2")
    expect(gm.get_by_role("radio", name="Crossbow")).to_be_checked()

    # By keyboard, Enter leads to the first of the other side.
    gm.get_by_role("radio", name="Crossbow").focus()
    for key in ("Enter", "ArrowDown", "Enter"):
        gm.keyboard.press(key)
    expect(gm.locator(".happening").first).to_contain_text(f"{AMBUSHER} 2 → Miri")
    expect(gm.get_by_role("radio", name="Crossbow")).to_be_focused()

    press(gm, "Miri")
    expect(acting).to_have_text("Miri")
    press(gm, "Add an effect or a condition")
    gm.get_by_role("option", name="Prone").click()
    expect(gm.locator(".combatants li").last).to_contain_text("Prone")
    press(gm, "End Prone")
    expect(gm.locator(".combatants li").last).not_to_contain_text("Prone")

    gm.get_by_role("radio", name="Sunburst").click()
    for foe in foes[:3]:
        gm.get_by_label(f"Catch {foe}").check()
    assert faults_found(gm) == []
    press(gm, "Roll")
    expect(acting).to_have_text(f"{AMBUSHER} 3")
    assert [sheet_of(foe).state.vp_lost for foe in foes[:4]] == [3, 3, 3, 0]
    assert gm.evaluate(OVERFLOWING) == []
    for in_sight in (".combatants li >> nth=9", ".happening >> nth=0", "#hurt"):
        expect(gm.locator(in_sight)).to_be_in_viewport(ratio=0.99)
    press(gm, "Undo: Sunburst, by Miri")
    expect(gm.locator(".happening").first).to_contain_text("not applied")
    assert sheet_of(foes[0]).state.vp_lost == 0


def test_a_players_turn_from_a_phone_with_a_hidden_foe_in_the_fight(table, visit):
    [lurker] = roster.copy(table.as_gm, [table.ambusher.pk], 1)
    table.set(lurker, name="Lurker")
    table.set(table.ambusher, hidden=False, name="The Dragon-Serpent Ambusher of the High Ridge")
    table.ranil.items.filter(name="Sword").update(chance="", damage="16")
    gm = laptop(visit, table, fight_of(table, [table.ranil, lurker, table.ambusher, table.miri]))
    ranil = visit(table.player, url("sheet", table.ranil), width=360, has_touch=True)
    miri = visit(table.other, url("sheet", table.miri), width=360, has_touch=True)
    received = []
    for player in (ranil, miri):
        player.on("requestfinished", lambda request: received.append(request))

    expect(ranil.locator(".your-turn")).to_be_in_viewport()
    ranil.locator("#offers").get_by_role("button", name="Sword").tap()
    expect(ranil.locator(".targets b")).to_have_text([table.ambusher.name, "Lt. Ranil", "Miri"])
    ranil.get_by_role("combobox", name="Part").select_option("Left leg")
    ranil.locator(".targets button").first.tap()
    expect(ranil.get_by_text("waits for the GM")).to_be_in_viewport()

    # The GM's question for real dice stands undisturbed while others roll.
    gm.get_by_label("Real dice").check()
    expect(gm.locator("#real_dice[checked]")).to_be_visible()
    gm.get_by_role("button", name="Area").click()
    gm.get_by_label("d100").fill("40")
    miri.get_by_role("button", name="Figures").tap()
    miri.locator("[name=figure][value=avoid_point]").tap()
    expect(gm.locator("#happenings")).to_contain_text("Miri")
    expect(gm.get_by_text("This has changed")).to_have_count(0)
    press(gm, "Go on")
    expect(gm.locator(".happening .die").first).to_have_text("40")
    gm.get_by_label("Real dice").uncheck()
    expect(gm.locator("#real_dice:not([checked])")).to_be_visible()

    press(gm, "Apply")
    expect(gm.locator("#stat-block h2")).to_have_text("Lurker")
    expect(gm.locator(".happening").first).to_contain_text("Left leg loses 2")
    acting = ranil.locator(".strip [aria-current]")
    expect(acting).to_contain_text(table.ambusher.name)
    assert acting.evaluate("(each) => each.scrollWidth <= each.clientWidth && each.getBoundingClientRect().right < 360")

    press(gm, "Next turn")
    expect(gm.locator("#stat-block h2")).to_have_text(table.ambusher.name)
    gm.keyboard.press("Enter")
    expect(miri.locator(".your-turn")).to_be_in_viewport()
    steps = Step.objects.count()
    click_twice(miri, miri.get_by_role("button", name="End my turn"))
    expect(ranil.locator(".strip")).to_contain_text("Waiting for the GM")
    assert Step.objects.count() == steps + 1
    press(gm, "Begin round 2")
    expect(ranil.locator(".your-turn")).to_be_visible()

    pages = [each.response().text() for each in received if each.response().status == 200]
    assert len(pages) > 5 and not any("Lurker" in page or str(lurker.pk) in page for page in pages)
