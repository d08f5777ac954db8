from decimal import Decimal

import pytest

from campaign.merging import FieldEdit
from campaign.refusals import Refused
from characters.advancement.operations import put_in_the_stash
from characters.editor.edits import ChangedRow, NewRow
from characters.editor.operations import save_sheet
from characters.library import operations
from characters.library.copies import copies_of, stamp_of
from characters.library.updating import update_of
from characters.models import Character, Item
from tests.characters.library.shelves import change, update_all
from tests.characters.open_sheet import OpenSheet
from tests.table import sheet_of, url


@pytest.fixture
def longbow(table, library):
    """Ranil, Miri, the stash and the kit each have one."""
    for character in (table.ranil, table.miri):
        OpenSheet(table.gm, character).paste("item", "2 longbows").save()
    put_in_the_stash(table.as_gm, "longbow")
    return library["Longbow"]


def test_a_copy_takes_only_what_its_original_alone_has_changed():
    copied = {"a": 1, "b": 1, "c": 1, "d": 1}
    update = update_of({"a": 1, "b": 5, "c": 5, "d": 2}, copied, {"a": 2, "b": 1, "c": 2, "d": 2})
    assert (update.changes, update.kept) == ({"a": 2}, ["c"])


def test_an_update_reaches_every_copy_and_keeps_what_was_changed_on_one(table, library, longbow):
    own = table.ranil.items.get()
    OpenSheet(table.gm, table.ranil).type_in(own, damage="2d6+1", text="Ash. It is tall.").save()
    change(table, longbow, damage="3d6", weight=2, quantity=7, text="Yew. It is very tall.")
    assert table.miri.items.get(name="Longbow").damage == "2d6"
    page = table.gm.read(table.url("library_copies", longbow.pk))
    assert "keeps its own, 2d6+1" in page and "Archer (kit)" in page and "The stash" in page

    assert operations.update_copies(table.as_gm, *update_all(longbow)) == 4
    own.refresh_from_db()
    assert (own.damage, own.weight, own.quantity, own.text) == ("2d6+1", 2, 2, "Ash. It is very tall.")
    assert [each.row.damage for each in copies_of(table.campaign, [longbow])].count("3d6") == 3
    assert table.miri.changes.filter(what="Longbow: damage dice", before="2d6", after="3d6").exists()
    assert operations.update_copies(table.as_gm, *update_all(longbow)) == 0

    change(table, longbow, damage="4d6")
    assert operations.update_copies(table.as_gm, *update_all(longbow)) == 3


def test_a_copy_that_is_left_out_can_catch_up_after_later_changes(table, longbow):
    change(table, longbow, damage="3d6")
    his = f"{table.ranil.pk}.{table.ranil.items.get().key}"
    table.gm.post(table.url("library_copies", longbow.pk), {"copy": his, "stamp": stamp_of(longbow)})
    assert (table.ranil.items.get().damage, table.miri.items.get(name="Longbow").damage) == ("3d6", "2d6")
    operations.update_copies(table.as_gm, *update_all(change(table, longbow, weight=3)))
    assert table.miri.items.values_list("damage", "weight").get(name="Longbow") == ("3d6", 3)


def test_an_old_page_of_copies_updates_nothing(table, longbow):
    shown = update_all(change(table, longbow, damage="3d6"))
    change(table, longbow, damage="30d6")
    with pytest.raises(Refused, match="has changed again"):
        operations.update_copies(table.as_gm, *shown)


def test_a_renamed_skill_takes_formulas_along_and_they_still_follow_afterwards(table, library, longbow):
    OpenSheet(table.gm, table.ranil).paste("skill", "Bow 4").save()
    operations.update_copies(table.as_gm, *update_all(change(table, library["Bow"], name="Archery")))
    longbow.refresh_from_db()
    assert longbow.values["chance"] == table.ranil.items.get().chance == "Chance[Archery]"
    assert table.ranil.skills.values_list("name", "level").get() == ("Archery", 4)
    operations.update_copies(table.as_gm, *update_all(change(table, longbow, chance="Chance[Archery] - 5")))
    assert table.ranil.items.get().chance == "Chance[Archery] - 5"


def test_a_copy_that_is_given_away_still_follows(table, longbow):
    table.gm.post(url("gear_tray", table.ranil, table.ranil.items.get().key), {"amount": 2, "to": table.ambusher.pk})
    operations.update_copies(table.as_gm, *update_all(change(table, longbow, damage="3d6")))
    assert table.ambusher.items.get(name="Longbow").damage == "3d6"


def test_a_creatures_copy_follows_too(table, longbow):
    creature = table.ambusher.pk
    Character.objects.filter(pk=creature).update(is_pattern=True)
    save_sheet(table.as_gm, creature, {}, [NewRow("item", "b" * 12, {}, source=str(longbow.pk))])
    operations.update_copies(table.as_gm, *update_all(change(table, longbow, damage="3d6")))
    assert Item.objects.get(character=creature, name="Longbow").damage == "3d6"


def test_deleting_an_entry_harms_no_copy_and_shows_no_secret(table, library, longbow):
    before = list(Item.objects.values())
    operations.delete_entry(table.as_gm, longbow.pk)
    assert list(Item.objects.values()) == before
    assert "2d6" in table.player.read(library["Archer"].get_absolute_url())
    with pytest.raises(Refused, match="Players would then see Cursed ring in Archer"):
        operations.delete_entry(table.as_gm, library["Cursed ring"].pk)


def test_a_row_saved_from_a_sheet_becomes_a_copy_and_gear_becomes_a_kit(table, longbow):
    sack = table.ranil.items.create(name="Bag")
    axe = table.ranil.items.create(name="Axe", weight=Decimal("2.5"), quantity=4, damage="1d8", inside=sack.key)
    table.ranil.counters.create(name="Gold", value=3)
    table.ranil.counters.create(name="Mana", value=3, maximum=3, refills=True)
    assert "Longbow" not in table.gm.read(url("save_to_library", table.ranil))
    table.gm.post(url("save_to_library", table.ranil), {"rows": f"item-{axe.key}", "name": "Woodsman"})
    entry = table.campaign.library.get(name="Axe")
    assert (entry.values, entry.open_to_players) == ({"weight": "2.5", "damage": "1d8"}, False)
    assert [each.whose for each in copies_of(table.campaign, [entry])] == ["Lt. Ranil", "Woodsman (kit)"]
    kit = table.campaign.library.get(name="Woodsman")
    assert [(each.get("quantity"), each.get("inside")) for each in kit.values["items"]][2] == (4, sack.key)
    assert kit.counters_in_words == "Gold 3"


def test_saving_over_an_entry_leads_to_its_copies(table, longbow):
    table.ranil.items.update(damage="2d8")
    reply = table.gm.post(url("save_to_library", table.ranil), {"rows": f"item-{table.ranil.items.get().key}"})
    assert reply.url == table.url("library_copies", longbow.pk)
    longbow.refresh_from_db()
    assert (longbow.values["damage"], longbow.open_to_players, "quantity" in longbow.values) == ("2d8", True, False)


def test_a_renamed_item_still_pays_for_itself_and_for_other_entries_but_is_no_coin(table, library):
    values = {"healing": "2d4", "paid_with": "amber", "price": 2, "price_in": "Amber"}
    [amber] = operations.add_entries(table.as_gm, [operations.NewEntry("item", "Amber", values)])
    change(table, library["Mend"], paid_with="Amber")
    change(table, amber, name="Resin")
    library["Mend"].refresh_from_db()
    assert amber.values["paid_with"] == library["Mend"].values["paid_with"] == "Resin"
    assert amber.values["price_in"] == "Amber"


def test_an_effect_on_a_roll_follows_its_entry_once_no_other_has_the_name(table, library):
    [item] = operations.add_entries(table.as_gm, [operations.NewEntry("item", "Bow")])
    aim = change(table, library["Prone"], effect={"Chance[Bow]": "10"})
    for entry, name, target in ((item, "Shortbow", "Chance[Bow]"), (library["Bow"], "Archery", "Chance[Archery]")):
        change(table, entry, name=name)
        aim.refresh_from_db()
        assert aim.values["effect"] == {target: "10"}


@pytest.mark.parametrize("renamed_in", ["the library", "the kit"])
def test_a_kits_weapon_follows_its_renamed_skill(table, library, renamed_in):
    kit = library["Archer"]
    if renamed_in == "the library":
        operations.update_copies(table.as_gm, *update_all(change(table, library["Bow"], name="Archery")))
    else:
        edit = ChangedRow("skill", kit.values["skills"][0]["key"], {"name": FieldEdit("Archery", "Bow")}, {})
        operations.change_entry(table.as_gm, kit.pk, {}, [edit])
    OpenSheet(table.gm, table.ranil).paste("item", "archer").save()
    chances = {each.name: each.roll.chance for each in sheet_of(table.ranil).with_saved_rolls}
    assert chances["Longbow"] == chances["Archery"] == 40 + 5 * 2
