from playwright.sync_api import expect

from characters.library.operations import NewEntry, add_entries
from tests.browser.pressing import press
from tests.characters.library.shelves import stock
from tests.table import sheet_of, url

SKILLS = ["Sword", "Bow", "Climb", "Sneak", "Swim", "Ride", "Track", "Haggle"]
WEAPONS = ["Longsword", "Dagger", "Shortbow", "Spear"]
GEAR = ["Pack", "Rope", "Torch", "Blanket", "Flint", "Waterskin", "Lantern", "Whetstone"]


def test_on_a_phone_a_new_player_gets_eight_skills_and_twelve_items_in_thirty_actions(table, visit):
    packed = [{"name": name, "inside": "a" * 12} for name in GEAR[1:5]]
    kit = {"items": [{"name": "Pack", "key": "a" * 12}, *packed], "counters": [{"name": "Silver", "value": 20}]}
    kit["skills"] = [{"name": "Sword"}, {"name": "Haggle", "level": 1}]
    entries = [NewEntry("skill", name, {"kind": "physical", "chance": "40 + 5 * Level"}) for name in SKILLS]
    entries += [NewEntry("item", name, {"chance": "Chance[Sword]", "damage": "1d8"}) for name in WEAPONS]
    entries += [NewEntry("item", name, {"weight": 1}) for name in GEAR]
    entries += [NewEntry("item", f"Amulet {number}") for number in range(30)]
    add_entries(table.as_gm, [*entries, NewEntry("kit", "Traveller", kit)])
    for rows in (table.ranil.items, table.ranil.skills, table.ranil.counters):
        rows.all().delete()
    table.set(table.ranil, approved=False)
    page = visit(table.player, url("edit_sheet", table.ranil), width=390, has_touch=True, is_mobile=True)
    actions = []

    def tap(control):
        actions.append(control)
        control.tap()

    def write(text):
        actions.append(text)
        page.keyboard.type(text)

    def pick(kind, name, rows=1):
        picked = page.locator(f"#{kind}-rows [name$=-source]")
        before = picked.count()
        tap(page.locator("#suggestions").get_by_text(name, exact=True))
        expect(picked).to_have_count(before + rows)

    tap(page.get_by_role("button", name="Add a skill"))
    pick("skill", "Sword")
    expect(page.locator("#skill-rows .of-level input").first).to_be_focused()
    write("4\n")
    for name in SKILLS[1:4]:
        write(f"{name[:3]} 2")
        expect(page.locator("#suggestions li")).to_have_count(1)
        pick("skill", name)
    tap(page.locator("#skill-list summary"))
    tap(page.get_by_label("List of skills"))
    write("swim 1, ride 3, track 1")
    tap(page.get_by_role("button", name="Add these skills"))
    expect(page.locator("#skill-rows [name$=-source]")).to_have_count(7)

    tap(page.get_by_role("button", name="Add an item"))
    pick("item", "Traveller", rows=5)
    expect(page.locator("#item-rows input:focus")).to_have_count(0)
    tap(page.get_by_role("button", name="Add an item"))
    for name in (*WEAPONS, *GEAR[5:]):
        pick("item", name)
    tap(page.get_by_role("button", name="Save", exact=True))
    page.wait_for_url("**/review/")

    assert len(actions) <= 30
    sheet = sheet_of(table.ranil)
    assert sorted(each.name for each in sheet.character.skills if each.roll) == sorted(SKILLS)
    assert sorted(each.name for each in sheet.character.items) == sorted(WEAPONS + GEAR)
    assert [each.level for each in sheet.character.skills] == [4, 2, 2, 2, 1, 3, 1, 1]
    assert [each.name for each in sheet.character.items if each.roll] == WEAPONS
    assert sum(each.within == ("Pack",) for each in sheet.character.items) == 4
    assert table.ranil.counters.get().value == 20


def test_a_gm_makes_a_kit_by_keyboard_updates_its_copy_and_picks_a_condition_and_treasure(table, visit):
    library = stock(table)
    page = visit(table.gm, table.url("new_library_entry", "kit"))
    page.keyboard.type("Lamplighter")
    press(page, "Add an item")
    page.keyboard.type("6 torc")
    expect(page.locator("#suggestions li")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#item-rows .of-quantity input").first).to_have_value("6")
    page.keyboard.type("Pole\n2 sacks\n")
    expect(page.locator("#item-rows [name$=-source]")).to_have_count(2)
    press(page, "Save")
    expect(page.locator("#entries")).to_contain_text("Lamplighter Torch, Pole, Sack")

    page.goto(library["Torch"].get_absolute_url())
    page.get_by_label("Weight, kg").fill("0.7")
    press(page, "Save")
    page.get_by_label("Archer (kit)").uncheck()
    press(page, "Update those ticked")
    expect(page.get_by_text("1 copy is updated.")).to_be_visible()
    assert table.campaign.library.get(name="Lamplighter").values["items"][0]["weight"] == "0.7"

    page.goto(url("new_effect", table.ranil))
    page.locator("#suggestions").get_by_role("option", name="Prone").click()
    expect(page.locator(".effects")).to_contain_text("Prone")
    assert table.ranil.effects.get().amounts == {"AG": "-20"}

    page.goto(table.url("awards"))
    page.get_by_label("What they find").fill("ruby, 2 longb")
    page.locator("#suggestions").get_by_role("option", name="Longbow").click()
    expect(page.get_by_label("What they find")).to_have_value("ruby, 2 Longbow, ")
