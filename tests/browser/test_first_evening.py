from playwright.sync_api import expect

from tests.browser.pressing import press
from tests.program import serving
from tests.reading import pdf_text
from tests.table import PASSWORD


def sign_up(page, link, name, button):
    page.goto(link)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    press(page, button)


def test_from_first_run_to_a_printed_wounded_character(tmp_path, window):
    with serving(tmp_path) as server:
        gm, player = window(), window(width=360)
        sign_up(gm, server.first_run_link, "Gwen", "Make my account")
        press(gm, "Start a campaign")
        gm.get_by_label("Name").fill("Border Watch")
        gm.locator("[value=energion]").check()
        press(gm, "Start the campaign")
        press(gm, "Invite a player")
        press(gm, "Make the invitation")
        sign_up(player, gm.get_by_label("Link", exact=True).input_value(), "Pat", "Sign up and join")

        press(player, "Make a character")
        player.get_by_label("Name").fill("Nia")
        press(player, "Roll the dice")
        expect(player.get_by_text("You have rolled 1 set.")).to_be_visible()
        player.get_by_label("Typed in").check()
        expect(player.locator("#roll")).to_be_hidden()
        player.get_by_label("Strength").fill("135")
        player.get_by_label("HE Health").fill("125")
        expect(player.locator("#figure-lift.moved summary b")).to_have_text("120")
        expect(player.locator("#figure-damage_points summary b")).to_have_text("15")
        press(player, "Next: skills and gear")

        press(player, "Add a skill")
        expect(player.locator("#skill-rows .of-name input")).to_be_focused()
        for typed in ("Sword", "Combat", "6"):
            player.keyboard.type(typed)
            player.keyboard.press("Tab")
        expect(player.locator("#status")).to_contain_text("Damage Points 15 → 31")
        press(player, "Save")
        press(player, "I am ready")

        press(gm, "Roster")
        press(gm, "Look over Nia")
        press(gm, "Approve")
        press(gm, "Nia")
        press(gm, "Hurt")
        gm.get_by_label("Points", exact=True).fill("12")
        gm.get_by_label("Cause").fill("Wolf bite")
        press(gm, "Hurt")
        expect(gm.locator("#vitals")).to_contain_text("19 of 31")

        with player.expect_download() as download:
            press(player, "PDF")
        text = pdf_text(download.value.path().read_bytes())
        assert download.value.suggested_filename == "nia.pdf"
        assert all(each in text for each in ("Nia", "19 of 31", "Lift 120 kg", "Sword combat 6", "Wolf bite"))
