"""A GM and a player with the same sheet open."""

import pytest

from tests.characters.open_sheet import OpenSheet, set_uses
from tests.table import sheet_of, url


def packs(table, *columns):
    return list(table.ranil.items.filter(name="Pack").values_list(*columns))


def test_changes_to_different_fields_both_stand(table, gm, player, pack):
    gm.type(ST="150").type_in(pack, weight="10").add("item", name="Rope").save()
    player.type(notes="Mine").type_in(pack, quantity="2").add("item", name="Flint").save()
    sheet = sheet_of(table.ranil)
    assert (sheet.character.stats["ST"], sheet.notes) == (150, "Mine")
    assert packs(table, "weight", "quantity") == [(10, 2)]
    assert table.ranil.items.count() == 6


@pytest.mark.parametrize("whose", ["mine", "theirs"])
def test_a_clash_shows_the_whole_text_and_stands_until_it_is_settled(table, gm, player, whose):
    theirs = "The same start. " * 200 + "The GM's ending."
    gm.type(notes=theirs).save()
    assert player.type(notes="From the player", background="A soldier").recompute().clashes == [theirs]
    assert player.save().save().recompute().clashes == [theirs]
    assert sheet_of(table.ranil).notes == theirs
    assert player.choose(whose).save().shows("status") == "Saved"
    sheet = sheet_of(table.ranil)
    assert (sheet.notes, sheet.background) == ("From the player" if whose == "mine" else theirs, "A soldier")


def test_a_choice_does_not_replace_a_text_that_was_saved_after_it(table, gm, player):
    gm.type(notes="First").save()
    player.type(notes="Mine").save().choose("mine")
    gm.type(notes="Second").save()
    assert player.save().clashes == ["Second"]


def test_texts_that_were_changed_in_different_places_merge(table):
    table.set(table.ranil, notes="One.\nTwo.\nThree.")
    gm, player = OpenSheet(table.gm, table.ranil), OpenSheet(table.player, table.ranil)
    gm.type(notes="First.\nTwo.\nThree.").save()
    player.type(notes="One.\nTwo.\nThree.\nFour.").save()
    assert sheet_of(table.ranil).notes == "First.\nTwo.\nThree.\nFour."


def test_a_player_reads_their_own_earlier_text_in_changes(table, player):
    player.type(notes="My long story").save()
    OpenSheet(table.gm, table.ranil).type(notes="Cut short").save()
    assert "My long story" in table.player.read(url("changes", table.ranil))


@pytest.mark.parametrize("whose", ["mine", "theirs"])
def test_a_changed_item_that_someone_removed_comes_back_whole_only_if_chosen(table, pack, whose):
    table.set(table.campaign, players_edit_stats=True)
    table.set(pack, damage="1d4", worn=True, protection=1, covers=["body", "head"], carried=False)
    player = OpenSheet(table.player, table.ranil)
    OpenSheet(table.gm, table.ranil).type_in(pack, remove="on").save()
    assert player.type_in(pack, quantity="2").save().save().clashes == ["(removed)"]
    assert player.choose(whose).save().shows("status") == "Saved"
    back = [(14, 2, "1d4", True, ["body", "head"], False)] if whose == "mine" else []
    assert packs(table, "weight", "quantity", "damage", "worn", "covers", "carried") == back


def test_an_item_that_someone_removed_does_not_come_back_by_itself(table, gm, player, pack):
    gm.type_in(pack, remove="on").save()
    assert player.type(notes="Mine").save().shows("status") == "Saved"
    assert packs(table, "name") == []


@pytest.mark.parametrize(("whose", "left"), [("mine", []), ("theirs", [("1d6",)])])
def test_removing_an_item_that_someone_changed_on_any_page_asks_first(table, player, pack, whose, left):
    set_uses(table.gm, table.ranil, pack, damage="1D6")
    [clash] = player.type_in(pack, remove="on").save().save().clashes
    assert "Damage dice: 1d6" in clash
    assert player.choose(whose).save().shows("status") == "Saved"
    assert packs(table, "damage") == left


def test_a_save_sent_twice_adds_a_row_once_even_under_a_new_request_id(table, gm):
    sent = dict(gm.add("skill", name="Swimming", kind="physical", level="2").data)
    gm.save().data = {**sent, "request_id": "another"}
    assert gm.save().shows("status") == "Saved"
    assert table.ranil.skills.filter(name="Swimming").count() == table.ranil.changes.count() == 1


def test_a_sheet_opened_before_its_stats_were_unlocked_still_saves(table, player):
    table.set(table.campaign, players_edit_stats=True)
    assert player.type(notes="Mine").save().shows("status") == "Saved"


def test_armour_that_covers_nothing_is_explained_beside_its_box(table, pack):
    refused = set_uses(table.player, table.ranil, pack, protection="3")
    assert refused.problems == {"covers": "Tick the parts that it protects."}
    assert packs(table, "protection") == [(0,)]


def test_a_row_opens_as_it_was_seen_so_a_change_since_then_stands_or_clashes(table, gm, pack):
    other_tab = OpenSheet(table.gm, table.ranil)
    set_uses(table.gm, table.ranil, pack, damage="1d6", chance="40")
    gm.type_in(pack, penetration="1").save()
    assert packs(table, "damage", "chance", "penetration") == [("1d6", "40", 1)]
    assert other_tab.type_in(pack, chance="50").save().clashes == ["40"]
