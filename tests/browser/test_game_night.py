"""The example campaign, played by a GM and two players at once."""

import pytest
from playwright.sync_api import expect

from characters import example
from tests.browser.pressing import choose_under_table, press
from tests.table import Person

AMBUSHER = "Dragon-Serpent Ambusher"


@pytest.fixture
def night(transactional_db, visit):
    people = [Person(name) for name in ("gm", "ranil", "miri")]
    campaign = example.load(*(person.user for person in people))
    # Tonight the ambusher comes alone.
    campaign.encounters.get().creatures.all().delete()
    sheets = {each.name: each.get_absolute_url() for each in campaign.characters.all()}
    gm = visit(people[0], campaign.get_absolute_url())
    return (
        gm,
        visit(people[1], sheets["Lt. Ranil"], width=360, has_touch=True),
        visit(people[2], sheets["Miri"]),
        sheets,
    )


def give_dice(page, *throws):
    """Each throw is the start of what the page must ask for, and then the faces."""
    for asked, *faces in throws:
        expect(page.locator(".real-dice p")).to_contain_text(asked)
        for number, face in enumerate(faces, 1):
            page.locator(f".real-dice [name=face_{number}]").fill(str(face))
        press(page, "Go on")


def test_an_attack_an_effect_that_runs_out_and_the_loot(night):
    gm, ranil, miri, sheets = night
    ranil.get_by_text("Options and other rolls").tap()
    ranil.locator("#roller").get_by_label("Real dice").check()
    ranil.locator("#offers").get_by_role("button", name="Longsword").tap()
    give_dice(ranil, ("Longsword", 12), ("damage", 3, 4))
    expect(ranil.locator("#own-rolls")).to_contain_text("Hit for 11")

    choose_under_table(gm, "Rolls")
    press(gm, "Pick a target")
    gm.get_by_role("button", name="Brom Keddle").click()
    expect(gm.locator("#tray")).to_be_hidden()
    gm.goto(sheets["Brom Keddle"])
    expect(gm.locator("#story")).to_contain_text("Leather jack stops 2 of 11")

    miri.get_by_label("How many Spell points").fill("5")
    press(miri, "Take from Spell points")
    expect(miri.locator(".counters")).to_contain_text("9 / 20")
    gm.goto(sheets["Lt. Ranil"])
    press(gm, "Add an effect")
    gm.get_by_label("Name").fill("Bull's strength")
    gm.get_by_label("Adds to").first.select_option("ST")
    gm.get_by_label("Amount").first.fill("20")
    gm.get_by_label("Lasts").fill("5")
    press(gm, "Save")
    expect(ranil.locator("#figure-lift summary b")).to_have_text("160")
    press(gm, "Clock")
    press(gm, "Pass the time")
    expect(ranil.locator("#figure-lift summary b")).to_have_text("120")

    choose_under_table(miri, "Stash")
    miri.get_by_label("Silver").fill("15")
    press(miri, "Take")
    choose_under_table(gm, "Stash")
    gm.get_by_label("Silver").fill("15")
    gm.get_by_label("To", exact=True).select_option(label="Lt. Ranil")
    press(gm, "Take")
    expect(ranil.locator(".counters b").first).to_have_text("57")


def test_the_ambush_on_the_road_to_biret(night):
    gm, ranil, miri, _ = night
    received, reloads = [], []
    for player in (ranil, miri):
        player.on("requestfinished", lambda request: received.append(request))
        player.on("load", lambda page: reloads.append(page))

    press(gm, "Encounter")
    gm.get_by_role("link", name="Ambush on the road").click()
    gm.get_by_label("Unready: Miri").check()
    expect(gm.get_by_label("Metres")).to_be_visible()
    gm.get_by_label("Real dice").check()
    press(gm, "Roll reaction times and start")
    give_dice(gm, ("Ranil: Reaction", 5), ("Miri: Perception", 99), ("Miri: Reaction", 4))
    give_dice(gm, ("Odile", 9), ("Tavish", 9), ("Sefa", 10), ("Brom", 9), ("Ambusher", 1))
    expect(ranil.locator(".strip")).to_contain_text("Your turn")
    expect(miri.locator(".strip li").last).to_contain_text("surprised")

    # The hidden foe shoots, and the GM records it by keyboard alone.
    gm.get_by_label("Real dice").check()
    expect(gm.locator("#real_dice[checked]")).to_be_visible()
    gm.locator("#id_target").focus()
    for keys in ("Lt", "30", "Left arm", "Crossbow"):
        gm.keyboard.type(keys)
        gm.keyboard.press("Tab")
    expect(gm.locator("#odds")).to_contain_text("Injury")
    gm.keyboard.type(f"Shot by the {AMBUSHER}")
    gm.keyboard.press("Enter")
    give_dice(gm, ("Injury Roll", 10, 10))
    expect(ranil.locator("#vitals")).to_contain_text("Left arm bleeds")
    expect(ranil.locator("#recovery")).to_contain_text("Shot by someone")

    press(gm, "Next round")
    expect(miri.locator(".strip")).to_contain_text("Your turn")
    press(gm, "Area attack")
    gm.get_by_label("Base damage").fill("8")
    for name in (AMBUSHER, "Brom Keddle"):
        gm.locator("#order").get_by_role("button", name=name, exact=True).click()
    gm.locator("#treatment").get_by_role("button", name="Area attack").click()
    give_dice(gm, ("Ambusher: Area", 60), ("Brom Keddle: Area", 3))
    expect(gm.locator("#happenings")).to_contain_text("Area avoidance")

    press(gm, "Next round")
    expect(gm.locator("h1")).to_contain_text("round 3")
    press(gm, "Lt. Ranil")
    press(gm, "First aid")
    gm.get_by_label("Helper's chance").fill("90")
    gm.locator("#treatment").get_by_role("button", name="First aid").click()
    give_dice(gm, ("First aid", 5))
    expect(ranil.locator("#vitals")).to_contain_text("bleeds every 2 minutes")

    press(gm, "Next round")
    expect(miri.locator(".strip")).to_contain_text("Round 4")
    expect(gm.locator("h1")).to_contain_text("round 4")
    gm.locator("#undo").click()
    expect(miri.locator(".strip")).to_contain_text("Round 3")
    expect(miri.locator("#now")).to_contain_text(":24")

    press(gm, "End…")
    press(gm, "End the encounter")
    expect(gm.get_by_text("Still in need of help: Lt. Ranil")).to_be_visible()
    expect(ranil.locator(".strip")).to_be_hidden()
    assert not reloads
    pages = [
        each.response().text() for each in received if each.response().status == 200 and each.resource_type == "fetch"
    ]
    assert len(pages) > 10 and not any("Ambusher" in page for page in pages)
    press(miri, "Story")
    expect(miri.get_by_text("A fight of 3 rounds.")).to_be_visible()
