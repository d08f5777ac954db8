"""What a page fetches by itself has nobody to press again, so it must catch up when the site next answers."""

import pytest
from playwright.sync_api import expect

from rules.actions import AddWound, Hit, Part
from tests.characters.blows import INJURED, SPEAR
from tests.fighters import attacker, planned
from tests.table import url


def lose_the_next(page, path):
    page.route(f"**{path}*", lambda route: route.abort(), times=1)


@pytest.mark.parametrize(
    "lose", [lambda route: route.abort(), lambda route: route.fulfill(status=502)], ids=["network", "proxy"]
)
def test_the_chart_catches_up_and_keeps_its_span(body_table, visit, lose):
    table = body_table
    table.record(table.ranil, AddWound(5, cause="Wolf bite", part=Part.LEFT_LEG))
    page = visit(table.player, url("sheet", table.ranil))
    chart = page.locator("#chart")
    chart.get_by_role("link", name="All").click()
    expect(chart.locator("[aria-current]")).to_have_text("All")

    page.route(f"**{url('healing_chart', table.ranil)}*", lose, times=1)
    table.record(table.ranil, AddWound(2, cause="Thorn", part=Part.LEFT_LEG))
    expect(chart).to_contain_text("6 of 13 now")
    expect(chart.locator("[aria-current]")).to_have_text("All")
    expect(page.locator("#trouble")).to_be_hidden()


def test_the_chance_of_dying_catches_up(body_table, visit):
    table = body_table
    table.record(table.ranil, SPEAR, **INJURED)
    page = visit(table.player, "/")
    lose_the_next(page, url("danger", table.ranil))
    page.goto(url("sheet", table.ranil))
    expect(page.locator("#vitals")).to_contain_text("chance of dying is")


def test_the_preview_of_a_pass_catches_up(table, visit):
    page = visit(table.gm, table.url("clock"))
    expect(page.locator("#preview")).not_to_contain_text("Lt. Ranil")
    lose_the_next(page, table.url("clock_preview"))
    table.record(table.ranil, Hit(5))
    expect(page.locator("#preview")).to_contain_text("Lt. Ranil")


def test_the_offer_of_trial_runs_catches_up(table, visit):
    encounter = planned(table.as_gm, [attacker("Huntress", damage="5")], [attacker("Wolf", damage="1")])
    page = visit(table.gm, "/")
    lose_the_next(page, "/trial/")
    with page.expect_response("**/trial/"):
        page.goto(encounter.get_absolute_url())
    expect(page.locator("#trouble")).to_be_hidden()
