from playwright.sync_api import expect

from rules.actions import DamageType, Hit
from rules.calendar import DAY
from tests.browser.pressing import press
from tests.table import url


def test_an_arrow_typed_as_8_is_put_right_a_day_later_and_the_player_sees_it(body_table, visit):
    table = body_table
    table.record(table.ranil, Hit(8, "Arrow", DamageType.PENETRATING, past_vp=True))
    table.pass_time(DAY)
    player = visit(table.player, url("sheet", table.ranil), width=360)
    gm = visit(table.gm, url("sheet", table.ranil))
    expect(player.locator("#recovery")).to_contain_text("6 of 8")

    gm.locator("#wound-1 summary").click()
    gm.locator("#wound-1").get_by_role("link", name="Correct").click()
    gm.get_by_label("Damage").fill("3")
    gm.keyboard.press("Enter")
    wounds = gm.locator("#preview").get_by_role("row", name="Wounds").get_by_role("cell")
    expect(wounds).to_have_text(["Body: Arrow, 6 of 8", "Body: Arrow, 1 of 3"])
    press(gm, "Confirm")
    for page in (gm, player):
        expect(page.locator("#recovery")).to_contain_text("1 of 3")

    gm.get_by_role("button", name="Undo step 3").click()
    expect(player.locator("#recovery")).to_contain_text("6 of 8")
