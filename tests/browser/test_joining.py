from playwright.sync_api import expect

from characters.models import Character, StatRoll
from rules.energion.species import STAT_NAMES
from tests.browser.pressing import press
from tests.browser.test_every_page import faults_found
from tests.browser.test_first_evening import sign_up

PHONE = {"width": 390, "has_touch": True, "is_mobile": True}


def check_it_fits_and_is_clean(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert not faults_found(page)


def test_on_phones_from_an_invitation_to_an_accepted_proposal(table, visit, window):
    gm = visit(table.gm, table.url("invite"), **PHONE)
    press(gm, "Make the invitation")
    player = window(**PHONE)
    sign_up(player, gm.get_by_label("Link", exact=True).input_value(), "Quin", "Sign up and join")
    gm.goto(table.url("roster"))

    press(player, "Make a character")
    player.get_by_label("Typed in").check()
    strength = player.get_by_label("ST Strength")
    strength.fill("135")
    strength.press("Enter")
    expect(player.get_by_label("AG Agility")).to_be_focused()
    with player.expect_response("**/new/stats/"):
        player.get_by_label("Species").select_option(label="Kal")
    expect(strength).to_have_value("135")
    with player.expect_response("**/new/stats/"):
        player.get_by_label("Species").select_option(label="Human")
    player.get_by_label("Designed").check()
    press(player, "Roll the dice")
    expect(player.get_by_text("You have rolled 1 set.")).to_be_visible()
    StatRoll.objects.update(stats=dict.fromkeys(STAT_NAMES, 100))
    player.reload()
    player.get_by_label("Name").fill("Nia")
    strength.fill("135")
    expect(player.locator("#status")).to_contain_text("Pool: 65 left")
    check_it_fits_and_is_clean(player)
    press(player, "Next: skills and gear")

    expect(player.locator("[aria-current=step]")).to_have_text("Skills and gear")
    press(player, "Add a skill")
    skill = player.locator("#skill-rows .line").first
    skill.get_by_label("Name").fill("Sword")
    skill.get_by_label("Kind").select_option("combat")
    skill.get_by_label("Level").fill("6")
    player.get_by_label("IQ Intelligence").fill("200")
    press(player, "Save")
    press(player, "I am ready")

    expect(gm.locator("#joining")).to_contain_text("The stats depart from the roll.")
    press(gm, "Look over Nia")
    expect(gm.get_by_text("That is 35 points more than the pool holds.")).to_be_visible()
    check_it_fits_and_is_clean(gm)
    gm.get_by_label("A note for the player").fill("Keep to the pool, please.")
    press(gm, "Send back")

    expect(player.locator("#joining")).to_contain_text("Keep to the pool, please.")
    press(player, "Go on editing")
    player.get_by_label("IQ Intelligence").fill("120")
    press(player, "Save")
    press(player, "I am ready")
    press(gm, "Look over Nia")
    expect(gm.locator("#making")).to_contain_text("55 spent = 45 left")
    press(gm, "Approve")

    expect(player.locator("#joining")).to_have_text("")
    press(player.locator("#identity"), "Edit")
    skill.get_by_label("Level").fill("7")
    player.get_by_label("Notes", exact=True).fill("Drilled all winter.")
    expect(player.locator("#status")).to_contain_text("For your GM to accept: Sword: level")
    press(player, "Save")
    expect(player.locator("#joining")).to_contain_text("Waiting for your GM Sword: level 6 → 7")

    # 20 for a fighter, and 1 for each level.
    expect(gm.locator("#joining")).to_contain_text("Damage Points 26 → 27")
    check_it_fits_and_is_clean(gm)
    press(gm, "Accept")
    expect(player.locator("#joining")).to_have_text("")
    nia = Character.objects.get(name="Nia")
    assert (nia.approved, nia.skills.get().level, nia.notes) == (True, 7, "Drilled all winter.")
