"""The main flow in the engine that an iPhone has, against the real server."""

import shutil

import pytest
from selenium.webdriver import Keys

from tests.browser.webkit import webkit_window
from tests.program import serving
from tests.reading import pdf_text
from tests.table import PASSWORD

pytestmark = pytest.mark.skipif(not shutil.which("apt-get"), reason="Its driver comes from Debian's packages.")


def sign_up(window, link, name, button):
    window.driver.get(link)
    window.fill("Name", name)
    window.fill("Password", PASSWORD)
    window.fill("Password again", PASSWORD)
    window.press(button)


def start_a_campaign(gm, first_run_link):
    """Returns an invitation to it."""
    sign_up(gm, first_run_link, "Gwen", "Make my account")
    gm.press("Start a campaign")
    gm.control("Start the campaign")
    gm.fill("Name", "Border Watch")
    gm.driver.find_element("css selector", "[value=energion]").click()
    gm.press("Start the campaign")
    gm.press("Invite a player")
    gm.press("Make the invitation")
    return gm.box("Link").get_property("value")


def make_a_swordswoman(player):
    player.press("Make a character")
    player.press("Typed in.*")
    player.fill("Name", "Nia")
    player.fill("ST Strength", "135")
    player.fill("HE Health", "125")
    player.press("Next: skills and gear")

    # The underline is all that tells this button from plain words.
    assert player.control("Add a skill").value_of_css_property("text-decoration-line") == "underline"
    player.press("Paste a list")
    player.fill("List of skills", "Sword 6 70%")
    player.press("Add these skills")
    # 20 for a fighter, 5 for her Health and 1 for each level.
    player.shows("Damage Points 15 → 31")
    player.press("Save")
    player.press("I am ready")


def test_from_first_run_to_a_printed_character_who_is_healing(tmp_path):
    with serving(tmp_path) as server, webkit_window(1366) as gm, webkit_window(390) as player:
        sign_up(player, start_a_campaign(gm, server.first_run_link), "Pat", "Sign up and join")
        make_a_swordswoman(player)

        gm.press("Roster")
        gm.press("Look over Nia")
        gm.press("Approve")
        gm.press("Nia")
        gm.press("Hurt")
        gm.fill("Points", "12")
        gm.fill("Cause", "Wolf bite" + Keys.ENTER)
        gm.shows("19 of 31")

        player.press("Roster")
        player.press("Nia")
        player.press("Sword.*70.*")
        player.control("Put the result away")
        player.shows("19 of 31")

        gm.press("Clock")
        gm.fill("Amount", "2")
        gm.press("Pass the time")
        gm.shows("2 days passed")
        # The player's page follows by itself.
        player.shows("3 January 1000")
        text = pdf_text(player.file_behind("PDF"))
        assert all(each in text for each in ("Nia", "Wolf bite", "Sword", "3 January 1000"))
        player.press("Story")
        for told in ("2 days passed", "Sword: needs", "Hit: Wolf bite"):
            player.shows(told)
