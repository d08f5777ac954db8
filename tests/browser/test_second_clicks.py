"""Double clicks, the Back button, and a page that stands open while someone else acts."""

from playwright.sync_api import expect

from campaign.models import Job
from campaign.site.jobs import runner
from characters.belongings import operations as belongings
from characters.encounters.newcomers import Newcomers
from characters.encounters.planning import operations as encounters
from characters.models import Roll, Step
from tests.browser.pressing import press
from tests.program import eventually
from tests.table import url

AMBUSHER = "Dragon-Serpent Ambusher"


def click_twice(page, button, gap=350):
    """On one spot, whatever is there by the second time."""
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    # The clicks carry their own times, so a slow machine cannot pull them apart.
    devtools = page.context.new_cdp_session(page)
    first = page.evaluate("Date.now()")
    for at in (first, first + gap):
        for kind in ("mousePressed", "mouseReleased"):
            click = {"type": kind, "x": spot[0], "y": spot[1], "button": "left", "clickCount": 1}
            devtools.send("Input.dispatchMouseEvent", {**click, "timestamp": at / 1000})
        page.wait_for_timeout(gap)
        if gap:
            expect(page.locator(".htmx-request")).to_have_count(0)


def test_a_double_click_counts_once_but_two_taps_on_plus_count_twice(table, visit):
    table.ranil.items.filter(name="Sword").update(chance=70, damage="2d8")
    table.ranil.counters.create(name="Coins", value=5)
    fight = encounters.plan(table.as_gm, "Ford", Newcomers([table.ranil.pk, table.miri.pk, table.ambusher.pk]))
    encounters.start(table.as_gm, fight.pk)

    gm = visit(table.gm, fight.get_absolute_url())
    click_twice(gm, gm.get_by_role("button", name="Next turn", exact=True))
    assert Step.objects.count() == 1

    player = visit(table.player, url("sheet", table.ranil))
    click_twice(player, player.locator("#offers").get_by_role("button", name="Sword"))
    click_twice(player, player.locator(".targets").get_by_role("button", name="Miri"))
    assert Roll.objects.filter(by=table.player.user).count() == 1
    player.keyboard.press("Escape")
    for gap, total in ((350, "7"), (0, "9")):
        click_twice(player, player.get_by_role("button", name="Add to Coins"), gap)
        expect(player.locator(".counters b")).to_have_text(total)


def test_filling_in_everything_takes_what_was_shown_while_someone_pays_in(table, visit):
    table.campaign.counters.create(name="Silver", value=30)
    purse = table.ranil.counters.create(name="Silver", value=12)
    gm = visit(table.gm, table.url("stash"))
    gm.get_by_label("To", exact=True).select_option(label="Miri")
    press(gm, "Fill in everything")
    belongings.give(table.as_gm, table.ranil.pk, None, {str(purse.pk): 12, table.ranil.items.get(name="Pack").key: 1})
    expect(gm.locator("#giving")).to_contain_text("42")
    expect(gm.get_by_label("Silver")).to_have_value("30")
    press(gm, "Take")
    expect(gm.get_by_text("Given to Miri")).to_be_visible()
    assert (table.miri.counters.get().value, table.campaign.counters.get().value) == (30, 12)
    assert table.campaign.items.get().name == "Pack"


def pages_asked_for(page):
    """From now on no other page arrives, as on a slow connection: a 204 leaves the browser where it is."""
    asked = []

    def hold_back(route):
        if route.request.is_navigation_request():
            asked.append(route.request.url)
            route.fulfill(status=204)
        else:
            route.fallback()

    page.route("**/*", hold_back)
    return asked


def test_saving_a_note_again_while_the_journal_loads_makes_no_second_note(table, visit):
    page = visit(table.gm, table.url("new_note"))
    page.get_by_label("Note", exact=True).fill("We hold the ford.")
    asked = pages_asked_for(page)
    with page.expect_request(lambda request: request.is_navigation_request()):
        page.keyboard.press("Control+Enter")
    page.keyboard.press("Control+Enter")
    page.wait_for_timeout(1000)
    assert (table.campaign.notes.count(), len(asked)) == (1, 1)


def test_a_finished_job_does_not_start_the_loading_of_its_result_again_and_again(table, visit):
    page = visit(table.gm, table.url("print"))
    press(page, "Make the pack")
    expect(page.get_by_text("Waiting for its turn.")).to_be_visible()
    asked = pages_asked_for(page)
    with page.expect_request(lambda request: request.is_navigation_request(), timeout=60_000), runner.running():
        eventually(Job.objects.exclude(finished_at=None).exists)
    # Four polls' time.
    page.wait_for_timeout(1000)
    assert len(asked) == 1
