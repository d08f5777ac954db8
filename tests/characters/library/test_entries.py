import json

import pytest

from campaign.merging import FieldEdit
from campaign.refusals import BadValue, Refused
from characters.belongings.operations import add_effect
from characters.formulas.operations import add_house_stat, change_addition, delete_addition
from characters.library import operations
from characters.library.copies import copies_of
from characters.library.operations import NewEntry
from rules import limits
from tests.characters.exchange.games import export_campaign, import_campaign
from tests.characters.library.shelves import change, update_all
from tests.characters.open_sheet import OpenSheet
from tests.reading import form_data, text_of


def test_an_empty_library_says_what_to_do_and_looks_the_same_with_only_secrets_in_it(table):
    assert "Write an item" in table.gm.read(table.url("library"))
    empty = text_of(table.player.read(table.url("library")))
    operations.add_entries(table.as_gm, [NewEntry("item", "Ring", open_to_players=False)])
    assert text_of(table.player.read(table.url("library"))) == empty


def test_the_list_is_searched_by_folded_names_and_by_kind(table, library):
    def found(**query):
        page = text_of(table.gm.read(table.url("library"), **query), "entries")
        return [name for name in ("Bow", "Longbow", "Mend") if name in page.split()]

    assert found(q="BÖW") == ["Bow", "Longbow"]
    assert found(kind="power") == ["Mend"]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (NewEntry("item", "TORCH"), "has the item Torch already"),
        (NewEntry("item", "Axe", {"chance": "Level"}), "Level"),
        (NewEntry("effect", "Slow", {"effect": {"AG": "Luck"}}), "Luck"),
        (NewEntry("effect", "Slow", {"weight": 1}), "No effect has"),
        (NewEntry("item", "Mail", {"protection": 3}), "Tick the parts"),
        (NewEntry("item", "Mail", {"effect": 3}), "another kind of value"),
        (NewEntry("kit", "Loop", {"items": [{"name": "Bag", "key": "a" * 12, "inside": "a" * 12}]}), "inside itself"),
        (NewEntry("kit", "Heap", {"items": [{"name": "Bag"}] * (limits.KIT_LINES + 1)}), "The limit is 200"),
        (NewEntry("creature", "Ogre"), "a sheet of its own"),
    ],
)
def test_a_bad_entry_is_refused_by_its_cause(table, library, entry, message):
    with pytest.raises(BadValue, match=message):
        operations.add_entries(table.as_gm, [entry])


def test_a_library_has_a_limit(table, library, monkeypatch):
    monkeypatch.setattr(limits, "LIBRARY", len(library))
    with pytest.raises(Refused, match="The limit is 8 entries"):
        operations.add_entries(table.as_gm, [NewEntry("item", "Spoon")])
    assert "The limit is 8" in table.gm.post(*new_item(table, name="Spoon")).text


def new_item(table, **typed):
    address = table.url("new_library_entry", "item")
    return address, form_data(table.gm.read(address), "open_to_players") | typed


def test_the_form_stores_only_what_was_typed(table):
    table.gm.post(*new_item(table, name="Axe", weight="1,50", damage="1d8 + STB/20"))
    entry = table.campaign.library.get()
    assert (entry.open_to_players, entry.values) == (True, {"weight": "1.5", "damage": "1d8 + STB/20"})


def test_two_gms_change_one_kit_and_clash_only_over_the_same_box(table, library):
    kit = library["Archer"]
    address = kit.get_absolute_url()
    page = form_data(table.gm.read(address), "counters")
    page = {name: value for name, value in page.items() if "000000000000" not in name}
    page |= {kind: [key for key in page[kind] if key != "0" * 12] for kind in ("skill", "item", "power")}
    sack, torch, *_ = page["item"]
    table.gm.post(address, page | {f"item-{torch}-quantity": 5, "counters": "Silver 1,500, Arrows 12"})
    clash = table.gm.post(address, page | {f"item-{torch}-quantity": 9}).text
    assert "Torch: quantity" in clash
    table.gm.post(address, page | {f"item-{sack}-remove": "on"})
    kit.refresh_from_db()
    assert {name: kit.values["items"][0].get(name) for name in ("name", "quantity", "inside")} == {
        "name": "Torch",
        "quantity": 5,
        "inside": None,
    }
    assert kit.counters_in_words == "Silver 1500, Arrows 12"


def test_an_effects_name_brings_its_amounts_and_its_length(table, library):
    effect = add_effect(table.as_gm, table.ranil.pk, "prone", {})
    assert (effect.name, effect.amounts, effect.ends_at) == ("Prone", {"AG": "-20"}, table.campaign.clock + 120)
    assert add_effect(table.as_gm, table.ranil.pk, "Prone", {}, lasts=5).ends_at == table.campaign.clock + 5
    assert add_effect(table.as_gm, table.ranil.pk, "Prone", {"ST": "1"}).amounts == {"ST": "1"}


def test_copies_still_follow_and_secrets_still_keep_after_the_campaign_file(table, library):
    OpenSheet(table.gm, table.ranil).paste("item", "longbow").save()
    change(table, library["Longbow"], damage="3d6")
    campaign, _ = import_campaign(table.gm, export_campaign(table.gm, table.campaign))
    longbow = campaign.library.get(name="Longbow")
    changes = [(each.whose, each.update.changes) for each in copies_of(campaign, [longbow])]
    assert changes == [("Lt. Ranil", {"damage": "3d6"}), ("Archer (kit)", {"damage": "3d6"})]
    assert campaign.library.get(name="Archer").closed_sources() == {str(campaign.library.get(name="Cursed ring").pk)}


@pytest.mark.parametrize("values", [{"weight": -1}, {"weight": [1]}, {"colour": "red"}, {"covers": 5}])
def test_a_campaign_file_with_a_bad_entry_is_refused(table, library, values):
    lines = [json.loads(line) for line in export_campaign(table.gm, table.campaign).splitlines()]
    next(line for line in lines if line.get("name") == "Sack")["values"] = values
    campaign, page = import_campaign(table.gm, "\n".join(map(json.dumps, lines)).encode())
    assert campaign is None and next(iter(values)) in text_of(page)


def test_entries_and_their_copies_follow_a_house_stats_new_name_and_block_its_deletion(table, library):
    add_house_stat(table.as_gm, "Luck", 50)
    longbow = change(table, library["Longbow"], damage="2d6 + Luck")
    prone = change(table, library["Prone"], effect={"Luck": "-Luck / 2"})
    with pytest.raises(Refused, match=r"used by Longbow \(the library\), Prone \(the library\)"):
        delete_addition(table.as_gm, "Luck")
    operations.update_copies(table.as_gm, *update_all(longbow))
    OpenSheet(table.gm, table.ranil).paste("item", "longbow").save()
    change(table, longbow, damage="3d6 + Luck")

    change_addition(table.as_gm, "Luck", {"name": FieldEdit("Fate", "Luck")})
    for entry in (prone, longbow):
        entry.refresh_from_db()
    assert prone.values["effect"] == {"Fate": "-Fate / 2"}
    copies = [(each.row.damage, each.update.changes) for each in copies_of(table.campaign, [longbow])]
    assert copies == [("2d6 + Fate", {"damage": "3d6 + Fate"})] * 2


@pytest.mark.parametrize("name", ["Longbow", "Archer"])
def test_what_was_typed_comes_back_if_the_entry_has_been_deleted(table, library, name):
    address = library[name].get_absolute_url()
    page = form_data(table.gm.read(address), "open_to_players")
    operations.delete_entry(table.as_gm, library[name].pk)
    reply = table.gm.post(address, page | {"text": "A long history."})
    assert "deleted this meanwhile" in reply.text and "A long history." in reply.text
