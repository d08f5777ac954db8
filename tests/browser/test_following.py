import pytest
from playwright.sync_api import expect

from rules.actions import Hit
from tests.characters.open_sheet import OpenSheet
from tests.table import url


@pytest.fixture
def page(table, visit):
    return visit(table.player, url("sheet", table.ranil))


def test_an_update_leaves_typing_focus_scroll_and_open_explanations(table, visit):
    page = visit(table.player, url("edit_sheet", table.ranil))
    page.locator("#figure-lift summary").click()
    page.locator("#id_notes").fill("Half a thou")
    where = "(box => [box.value, box.selectionStart, box.getBoundingClientRect().top])(document.activeElement)"
    expect(page.locator("#status")).to_contain_text("Unsaved")
    before = page.evaluate(where)
    table.record(table.ranil, Hit(5))
    OpenSheet(table.gm, table.ranil).type(ST="150").save()
    expect(page.locator("#figure-lift[open] .total")).to_contain_text("150")
    assert page.evaluate(where) == pytest.approx(before, abs=1)


def test_a_lost_connection_is_shown_and_recovers_by_itself(table, page):
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_contain_text("connection is lost")
    table.record(table.ranil, Hit(5))
    page.context.set_offline(False)
    expect(page.locator("#vitals")).to_contain_text("28 of 33")
    expect(page.locator("#offline")).to_be_hidden()


def test_a_hidden_tab_does_not_poll_and_catches_up_when_shown(table, page):
    def show(visible):
        page.evaluate(f"Object.defineProperty(document, 'hidden', {{value: {int(not visible)}, configurable: true}})")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    page.clock.install()
    page.reload()
    show(False)
    polls = []
    page.on("request", lambda request: "/poll/" in request.url and polls.append(request))
    table.record(table.ranil, Hit(5))
    page.clock.run_for(60_000)
    assert not polls
    show(True)
    expect(page.locator("#vitals")).to_contain_text("28 of 33")


def test_a_slow_copy_of_the_page_does_not_replace_a_newer_one(table, page):
    slow = []
    page.route(page.url, lambda route: slow.append((route, route.fetch())), times=1)
    table.record(table.ranil, Hit(5))
    for _ in range(200):
        if slow:
            break
        page.wait_for_timeout(100)
    table.record(table.ranil, Hit(5))
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#vitals")).to_contain_text("23 of 33")
    page.evaluate("window.shown = []; addEventListener('followed', () => shown.push(vitals.textContent))")
    [(route, response)] = slow
    route.fulfill(response=response)
    table.record(table.ranil, Hit(3))
    expect(page.locator("#vitals")).to_contain_text("20 of 33")
    assert not any("28 of 33" in each for each in page.evaluate("shown"))


def test_the_roster_follows_and_keeps_its_ticks(table, visit):
    page = visit(table.gm, table.url("roster"))
    page.get_by_label("Tick Miri").check()
    table.record(table.ranil, Hit(5))
    expect(page.locator("#roll")).to_contain_text("28/33")
    expect(page.get_by_label("Tick Miri")).to_be_checked()


def test_quick_taps_on_a_counter_all_count(table, page):
    table.ranil.counters.create(name="Arrows", value=20)
    page.reload()
    page.get_by_label("Take from Arrows").click(click_count=5)
    expect(page.locator(".counters b")).to_have_text("15")
    expect(page.get_by_label("Take from Arrows")).to_have_text("−")


def test_quick_taps_on_an_item_all_count(table, page):
    table.ranil.items.create(name="Torch", weight=1, quantity=20)
    page.reload()
    page.get_by_label("One less of Torch").click(click_count=5)
    expect(page.locator(".kit.items li", has_text="Torch").locator("form b")).to_have_text("15")


def top_of(page, selector):
    return page.locator(selector).bounding_box()["y"]


def test_on_a_phone_neither_a_hit_nor_a_save_moves_what_is_being_read(table, visit):
    page = visit(table.player, url("sheet", table.ranil), width=360)
    page.get_by_text("Figures", exact=True).locator("visible=true").click()
    page.locator("#figure-lift summary").click()
    before = top_of(page, "#figure-lift")
    table.record(table.ranil, Hit(5))
    OpenSheet(table.gm, table.ranil).type(ST="150").save()
    expect(page.locator("#figure-lift[open] .total")).to_contain_text("150")
    assert top_of(page, "#figure-lift") == pytest.approx(before, abs=2)


def test_secret_stays_ticked_from_one_kind_of_roll_to_the_next(page):
    page.get_by_text("Options and other rolls").click()
    page.get_by_label("Secret").check()
    page.get_by_role("link", name="Reaction time").click()
    page.locator("#roller").get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator("#own-rolls .tag.secret")).to_be_visible()


def test_a_double_click_rolls_up_one_npc(table, visit):
    page = visit(table.gm, table.url("roll_npcs"))
    page.get_by_label("Name").fill("Orc")
    page.get_by_role("button", name="Roll them up").dblclick(delay=10)
    expect(page.locator("#roll .name", has_text="Orc")).to_have_count(1)


def test_a_refused_amount_in_a_counters_box_stops_nothing_from_following(table, page):
    arrows = table.ranil.counters.create(name="Arrows", value=20)
    page.reload()
    page.get_by_label("How many Arrows").fill("99")
    page.get_by_label("Take from Arrows").click()
    expect(page.locator(".counters")).to_contain_text("only 20")
    table.set(arrows, value=12)
    table.ranil.effects.create(name="Prone")
    table.campaign.announce()
    expect(page.locator(".counters b")).to_have_text("12")
    expect(page.locator("#belongings")).to_contain_text("Prone")
    expect(page.get_by_label("How many Arrows")).to_have_value("99")


def test_what_is_typed_in_the_hit_form_while_the_last_reply_is_on_its_way_stays(table, visit):
    page = visit(table.gm, url("sheet", table.ranil))
    held = []
    page.route("**/health/record/", lambda route: held.append(route))
    page.locator("#open-hit").click()
    page.locator("#id_points").fill("12")
    with page.expect_request("**/health/record/"):
        page.keyboard.press("Enter")
    page.keyboard.type("3")
    page.locator("#id_cause").press_sequentially("Second ar")
    held[0].continue_()
    expect(page.locator("#vitals")).to_contain_text("21 of 33")
    page.keyboard.type("row")
    expect(page.locator("#id_points")).to_have_value("3")
    expect(page.locator("#id_cause")).to_have_value("Second arrow")


def test_a_sheet_that_is_no_longer_shared_goes_from_the_screen(table, visit):
    table.set(table.miri, shared=True)
    page = visit(table.player, url("sheet", table.miri))
    table.act("unshare", table.miri)
    expect(page.locator("h1")).to_have_text("Not found")
