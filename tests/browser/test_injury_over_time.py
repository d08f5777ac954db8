from playwright.sync_api import expect

from tests.browser.pressing import press
from tests.reading import pdf_text
from tests.table import url


def roll(page, called_for, *faces):
    expect(page.locator(".real-dice p")).to_contain_text(called_for)
    for number, face in enumerate(faces, 1):
        page.locator(f"[name=face_{number}]").fill(str(face))
    press(page, "Go on")


def pass_days(page, days):
    page.get_by_label("Amount").fill(str(days))
    expect(page.locator("#preview")).to_contain_text("Lt. Ranil")
    press(page, "Pass the time")
    expect(page.get_by_label("What happened")).to_contain_text(f"{days} days passed")


def test_a_spear_wound_is_followed_from_the_blow_until_it_heals(body_table, visit):
    gm = visit(body_table.gm, url("sheet", body_table.ranil))
    gm.locator("#vitals [data-part=left_arm] .flesh").click()
    form = gm.locator("#treatment")
    form.get_by_label("Points", exact=True).fill("30")
    form.get_by_label("Type").select_option("penetrating")
    form.get_by_label("Penetration").fill("6")
    form.get_by_label("Cause").fill("Spear thrust")
    form.get_by_label("Real dice").check()
    press(gm, "Hurt")
    # VP takes 16 and the arm 14 of its 12. 1 + 1 + 5 is under the Injury Roll of 8, and 35% of 14 makes an Injury of 5.
    roll(gm, "2d10", 1, 1)
    roll(gm, "1d100", 35)
    expect(gm.locator("#vitals")).to_contain_text("Left alone, the chance of dying")
    press(gm, "Bind the wounds")
    expect(gm.locator("#vitals")).not_to_contain_text("chance of dying")

    press(gm, "Injuries")
    press(gm, "Pass time")
    pass_days(gm, 21)
    press(gm, "Its injuries")
    # At Constitution 12 a point of Injury takes 140 hours: three have gone, and the fifth goes after 29 days 4 hours.
    row = gm.get_by_role("row").filter(has_text="Spear thrust")
    for cell in ("Left arm", "2 (2 Injury)", "Due 31 January 1000"):
        expect(row).to_contain_text(cell)

    player = visit(body_table.player, url("sheet", body_table.ranil), width=360)
    for said in ("Spear thrust", "2 of 14", "31 January 1000"):
        expect(player.locator("#recovery")).to_contain_text(said)
    with player.expect_download() as download:
        press(player, "PDF")
    printed = pdf_text(download.value.path().read_bytes())
    assert all(each in printed for each in ("Spear thrust", "10/12", "31 January 1000"))

    press(gm, "Pass time")
    pass_days(gm, 9)
    press(gm, "Its characters")
    press(gm, "Lt. Ranil")
    gm.locator(".chart-key").get_by_role("link", name="Spear thrust").click()
    expect(gm.locator(".facts")).to_contain_text("30 January 1000, 12:00")
    for said in ("loses 14 DP", "is bound", "and closes"):
        expect(gm.locator("#history")).to_contain_text(said)
    player.reload()
    expect(player.locator("#vitals")).to_contain_text("well")
