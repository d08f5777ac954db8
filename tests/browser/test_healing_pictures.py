from playwright.sync_api import expect

from characters.health.outlines import OUTLINES
from rules.actions import AddWound, Part
from rules.calendar import DAY
from tests.browser.pressing import press
from tests.table import url

IS_ON_THE_FLESH = """([outline, x, y]) => {
  const flesh = document.querySelector(".flesh").cloneNode();
  flesh.setAttribute("d", outline);
  return document.querySelector(".diagram").appendChild(flesh).isPointInFill(new DOMPoint(x, y));
}"""


def test_a_wound_is_charted_on_a_phone_rested_from_the_sick_list_and_leaves_a_scar(body_table, visit):
    table = body_table
    player = visit(table.player, url("sheet", table.ranil), width=360)
    chart = player.locator("#chart")
    expect(chart).to_be_empty()
    gm = visit(table.gm, table.url("clock"))
    expect(gm.locator(".sick-list")).to_contain_text("All of the party are fit.")

    table.record(table.ranil, AddWound(5, cause="Wolf bite", part=Part.LEFT_LEG, injury=2))
    expect(chart).to_contain_text("8 of 13 now")
    assert player.evaluate("document.documentElement.scrollWidth") <= 360
    table.pass_time(DAY)
    # His 2 points of Injury take 140 hours each, of which 24 have gone.
    press(gm, "Rest until all are fit: 11 days")
    expect(gm.locator(".sick-list")).to_contain_text("All of the party are fit.")

    expect(player.locator(".diagram .scar")).to_have_text("Scar: Wolf bite, 1 January 1000")
    expect(chart).to_contain_text("13 of 13 now")
    chart.get_by_role("link", name="All").click()
    expect(chart.locator("[aria-current]")).to_have_text("All")
    chart.locator(".hit").click()
    expect(player.locator("#recovery")).to_contain_text("5 of 5")

    for shape, outlines in OUTLINES.items():
        for part, outline in outlines.items():
            for x, y in () if outline.is_mirrored else outline.scars_at:
                assert player.evaluate(IS_ON_THE_FLESH, [outline.large, x, y]), (shape, part, x, y)
