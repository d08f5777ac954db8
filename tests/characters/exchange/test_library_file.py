import json

import pytest
from django.urls import reverse

from campaign.models import Campaign
from characters.exchange.library.file import starter_content
from characters.library.copies import copies_of
from characters.library.finding import withheld
from characters.models import Character
from rules import limits
from rules.calendar import DAY
from rules.rulesets import RULESETS
from tests.characters.exchange import games
from tests.characters.exchange.games import campaign_of
from tests.characters.exchange.libraries import bring_in, confirm, export, preview, values
from tests.characters.library.shelves import change, stock
from tests.reading import form_data, problems, text_of
from tests.table import Person, sheet_of, url

STATS = dict.fromkeys(("ST", "AG", "CO", "EN", "HE", "IQ", "WI", "FO"), 100)
TROLL = {"name": "Troll", "species": {"name": "Troll", "averages": STATS | {"ST": 300}}, "stats": STATS | {"ST": 310}}
LIBRARY = {
    "library": "Hills",
    "ruleset": "energion",
    "house_rules": {"stats": [{"name": "Luck", "default": 50}], "figures": [{"name": "Nerve", "formula": "Luck / 2"}]},
    "skills": [{"name": "Bluff", "chance": "Nerve + 5 * Level"}],
    "items": [{"name": "Torch", "weight": 0.5, "price": 1, "worn": True}, {"name": "Map", "open_to_players": False}],
    "kits": [
        {
            "name": "Delver",
            "items": [{"name": "Bag", "key": "bag"}, {"name": "Torch", "quantity": 3, "inside": "bag", "worn": False}],
            "counters": [{"name": "Silver", "value": 5}],
        }
    ],
    "creatures": [TROLL],
}
DEARER = LIBRARY | {
    "items": [{"name": "TORCH", "weight": 0.5, "price": 2}],
    "creatures": [TROLL | {"stats": STATS | {"ST": 350}}],
}


@pytest.fixture
def hills(table):
    assert "Imported 5 entries" in bring_in(table.gm, table.campaign, LIBRARY)
    table.campaign.refresh_from_db()
    return table


def test_a_library_brings_its_species_and_house_names_and_says_so_first(table):
    page = text_of(preview(table.gm, table.campaign, LIBRARY))
    assert "5 new" in page and "species are added, and players may not choose them: Troll" in page and "Luck" in page
    assert not table.campaign.library.exists()


def test_what_arrives_is_what_the_file_said(hills):
    library = {entry.name: entry for entry in hills.campaign.library.all()}
    bag, torches = library["Delver"].values["items"]
    assert (torches["inside"], torches["weight"], torches["source"]) == (bag["key"], "0.5", str(library["Torch"].pk))
    assert [name for name in library if not library[name].open_to_players] == ["Map", "Troll"]
    assert (library["Troll"].creature.stats["ST"], hills.campaign.characters.count()) == (310, 3)
    assert sheet_of(hills.ranil).figures["Nerve"].value == 25


def test_an_export_has_only_the_house_names_that_it_needs_and_opens_elsewhere(hills):
    house = hills.campaign.house_settings
    hills.set(hills.campaign, house_settings=house | {"stats": [*house["stats"], {"name": "Taint", "default": 0}]})
    content = export(hills.gm, hills.campaign)
    assert json.loads(content)["house_rules"]["stats"] == [{"name": "Luck", "default": 50, "roll": False}]
    elsewhere = campaign_of(hills.gm)
    bring_in(hills.gm, elsewhere, content)
    assert "worn" not in values(elsewhere)["Delver"]["items"][1]
    for campaign in (hills.campaign, elsewhere):
        assert "0 new, 0 different from the library's, and 5 there" in text_of(preview(hills.gm, campaign, content))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_starter_library_goes_out_and_in_and_twice_adds_nothing(db, ruleset):
    first, second = campaign_of(gm := Person("Gwen"), ruleset), campaign_of(gm, ruleset)
    confirm(gm, first, gm.read(url("starter_library", first)))
    bring_in(gm, second, export(gm, first))
    assert second.library.count() == first.library.count() > 40
    assert "There is nothing to import" in preview(gm, second, starter_content(RULESETS[ruleset]))


def test_what_differs_is_shown_and_stays_unless_it_is_ticked(hills):
    page = preview(hills.gm, hills.campaign, DEARER)
    assert "Price: 1 → 2" in text_of(page, "differing") and "ST: 310 → 350" in text_of(page, "differing")
    assert "Imported 0 entries" in confirm(hills.gm, hills.campaign, page)
    torch = page.split('name="replace" value="')[1].split('"')[0]
    assert "Imported 1 entry" in bring_in(hills.gm, hills.campaign, DEARER, replace=torch)
    assert values(hills.campaign)["TORCH"] == {"weight": "0.5", "price": 2}
    assert hills.campaign.library.get(name="Troll").creature.stats["ST"] == 310


def test_a_creature_that_is_replaced_keeps_its_place_in_a_plan(hills):
    troll = hills.campaign.library.get(name="Troll")
    plan = hills.campaign.encounters.create(name="Bridge")
    plan.creatures.create(creature=troll.creature, name="Troll", how_many=2, side="foes")
    bring_in(hills.gm, hills.campaign, DEARER, do="replace")
    [pattern] = Character.with_patterns.filter(is_pattern=True)
    assert (pattern.stats["ST"], plan.creatures.get().creature, pattern.library_entry) == (350, pattern, troll)


def test_an_entry_that_has_changed_since_the_preview_is_not_replaced_unseen(hills):
    page = preview(hills.gm, hills.campaign, DEARER)
    hills.campaign.library.filter(name="Torch").update(values={"price": 9})
    assert "Price: 9 → 2" in text_of(confirm(hills.gm, hills.campaign, page, do="replace"), "differing")
    assert values(hills.campaign)["Torch"] == {"price": 9}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"ruleset": "men-and-supermen", "creatures": []}, "this library is for Men & Supermen"),
        ({"house_rules": {}}, "the skill Bluff, chance:"),
        ({"items": [{"name": "Rope"}, {"name": "rope"}]}, "items: two have the name Rope"),
        ({"items": [{"name": "Rope", "wieght": 1}]}, "items[0]: unknown key 'wieght' (did you mean weight?)"),
        ({"kits": [{"name": "Odd", "items": [{"name": "Torch", "inside": "hat"}]}]}, "the kit Odd"),
        ({"creatures": [TROLL | {"events": []}]}, "creatures[0].events: a creature has no use for this"),
        ({"creatures": [7]}, "creatures[0]: an object in braces is needed"),
        ({"format": 99}, "it needs a newer Musterbook"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(table, change, message):
    assert message in problems(preview(table.gm, table.campaign, LIBRARY | change))["file"]


def test_a_file_on_the_wrong_page_is_pointed_to_the_right_one(table):
    assert "from the roster" in problems(preview(table.gm, table.campaign, TROLL))["file"]
    assert "from the Library page" in problems(games.preview(table.gm, table.campaign, LIBRARY))["file"]


def start(person, **more):
    data = form_data(person.read(reverse("start_campaign")), "name") | {"name": "Sequel", **more}
    page = person.post(reverse("start_campaign"), data, follow=True).text
    return Campaign.objects.filter(name="Sequel").first(), page


def test_a_new_campaign_has_the_starter_library_unless_it_is_unticked(db):
    campaign, _ = start(gm := Person("Gwen"))
    assert {"Mend", "Longbow", "Scout", "Wolf"} < values(campaign).keys() and not campaign.characters.exists()
    Campaign.objects.update(name="First")
    assert not start(gm, with_starter="")[0].library.exists()


def test_a_new_campaign_can_start_from_another(hills):
    hills.set(hills.campaign, clock=3 * DAY + 7, house_settings=hills.campaign.house_settings | {"aging": True})
    hills.campaign.species.filter(name="Kal").update(playable=False, sight_night=5)
    campaign, _ = start(hills.gm, like=hills.campaign.pk)
    assert values(campaign)["Torch"]["worn"] and "Longbow" in values(campaign)
    assert campaign.house == hills.campaign.house and not campaign.characters.exists()
    assert campaign.calendar.show_day(0) == hills.campaign.calendar.show_day(3 * DAY)
    assert campaign.species.values_list("playable", "sight_night", "in_the_book").get(name="Kal") == (False, 5, True)
    assert campaign.library.get(name="Troll").creature.species.campaign == campaign


def test_only_from_ones_own_with_the_same_kind_of_characters(hills):
    for person, more in ((hills.player, {}), (hills.gm, {"ruleset_key": "men-and-supermen"})):
        campaign, page = start(person, like=hills.campaign.pk, **more)
        assert campaign is None and ("same kind of characters" if more else "valid choice") in page


def test_a_library_with_no_room_for_the_starter_says_so(table, monkeypatch):
    monkeypatch.setattr(limits, "LIBRARY", 10)
    assert "the limit is 10 entries in a library" in table.gm.read(table.url("starter_library"))


def test_a_creatures_rows_are_copies_of_the_entries_of_their_names_and_keep_their_own_values(table):
    items = [{"name": "torch", "weight": 4, "price": 1}, {"name": "Tree trunk", "weight": 40}]
    bring_in(table.gm, table.campaign, LIBRARY | {"creatures": [TROLL | {"items": items}]})
    bring_in(table.gm, table.campaign, LIBRARY | {"items": DEARER["items"], "creatures": []}, do="replace")
    entries = table.campaign.library.exclude(kind="kit")
    [copy] = [each for each in copies_of(table.campaign, entries) if each.line is None]
    assert (copy.row.name, copy.update.changes["price"]) == ("torch", 2) and "weight" not in copy.update.changes


def test_a_kits_copy_of_what_is_kept_for_gms_stays_withheld_under_another_name(table):
    change(table, stock(table)["Cursed ring"], name="Ring of doom", damage="10d9")
    other = campaign_of(table.gm, "energion")
    content = export(table.gm, table.campaign)
    bring_in(table.gm, other, content)
    kit = other.library.get(name="Archer")
    assert withheld(kit) == ["Cursed ring"] and kit.values["items"][-1]["damage"] == "9d9"
    assert "There is nothing to import" in preview(table.gm, table.campaign, content)
