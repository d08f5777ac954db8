"""Ranil has a chain shirt (11 kg), a sword (1.5), a pack (14) and six rations (0.75 each)."""

import json
from fractions import Fraction

import pytest

from campaign.merging import FieldEdit, comparable
from campaign.refusals import Refused
from characters import access
from characters.belongings import operations
from characters.editor.edits import ChangedRow, NewRow, RemovedRow
from characters.editor.operations import save_sheet
from characters.exchange.character.writing import character_file
from characters.models import Character, Item
from characters.models.declarations import declarations
from characters.rolls.saved import saved_rolls
from tests.reading import parse, text_of
from tests.table import HTMX, sheet_of, url


@pytest.fixture
def table(body_table):
    put(body_table, "Rations", "Pack")
    return body_table


def item(table, name):
    return table.ranil.items.get(name=name)


def put(table, name, place):
    where = place if place.islower() else item(table, place).key
    operations.place_item(table.as_gm, table.ranil.pk, item(table, name).key, where)


def load(character):
    return sheet_of(character).figures["weight_carried"]


def kit(holder):
    """Each item's name, quantity and container."""
    names = dict(holder.items.values_list("key", "name"))
    return sorted((each.name, each.quantity, names[each.inside] if each.inside else "") for each in holder.items.all())


def tap(table, name, address, **fields):
    return table.player.post(url(address, table.ranil), {"key": item(table, name).key, **fields}, headers=HTMX)


def test_putting_the_pack_down_drops_its_load_and_the_working_says_so(table):
    assert "Rations, in Pack" in [term.name for term in load(table.ranil).terms]
    for _ in range(2):
        assert tap(table, "Pack", "place_item", place="down").status_code == 204
    weight = load(table.ranil)
    assert weight.value == Fraction("12.5")
    assert (weight.terms[-1].name, weight.terms[-1].working) == (
        "Pack, put down with its contents",
        "18.5 kg left behind",
    )
    assert text_of(table.player.read(url("sheet", table.ranil)), "gear-load") == "12.5 kg carried"
    assert list(table.ranil.changes.filter(what="Pack").values_list("before", "after")) == [("carried", "put down")]


def test_armour_in_a_pack_protects_nobody_until_it_is_worn_again(table):
    packed = {"worn": True, "protection": 4, "covers": ["body"], "inside": item(table, "Pack").key}
    table.ranil.items.filter(name="Chain shirt").update(**packed)
    assert sheet_of(table.ranil).protection() == 0
    put(table, "Pack", "down")
    put(table, "Chain shirt", "worn")
    assert sheet_of(table.ranil).protection() == 4


def test_a_sword_in_a_pack_that_was_put_down_is_no_attack(table):
    def attacks():
        rows = saved_rolls(Character.objects.get(pk=table.ranil.pk)).values()
        assert [each.name for each in rows] == [each.name for each in sheet_of(table.ranil).with_saved_rolls]
        return [each.name for each in rows]

    table.ranil.items.filter(name="Sword").update(chance=70, damage="2d8")
    put(table, "Sword", "Pack")
    assert attacks() == ["Sword"]
    put(table, "Pack", "down")
    assert attacks() == []


def test_containers_make_no_loops_and_go_four_deep(table):
    for name, place in (("Pack", "Pack"), ("Pack", "Rations")):
        with pytest.raises(Refused, match="inside itself"):
            put(table, name, place)
    for name in "ABC":
        table.ranil.items.create(name=name)
    for name, place in (("A", "B"), ("B", "C"), ("Pack", "A")):
        put(table, name, place)
    with pytest.raises(Refused, match="4 deep at most, and Rations"):
        put(table, "C", "Sword")
    assert "not among" in tap(table, "Sword", "place_item", place=table.miri.items.first().key).text


def test_a_pack_takes_its_contents_to_the_stash_and_on_to_someone_with_the_like(table):
    table.miri.items.all().delete()
    table.miri.items.create(name="Pack", weight=14)
    table.miri.items.create(name="Rations", weight="0.75", quantity=2)
    given = table.player.post(url("gear_tray", table.ranil, item(table, "Pack").key), {"to": "stash", "amount": 1})
    assert given.status_code == 302
    assert kit(table.campaign) == [("Pack", 1, ""), ("Rations", 6, "Pack")]
    assert kit(table.ranil) == [("Chain shirt", 1, ""), ("Sword", 1, "")]
    operations.give(table.as_gm, None, table.miri.pk, {each.key: 1 for each in table.campaign.items.all()})
    assert kit(table.miri) == [("Pack", 1, ""), ("Pack", 1, ""), ("Rations", 2, ""), ("Rations", 6, "Pack")]
    assert kit(table.campaign) == []


def test_one_of_two_packs_goes_empty_and_joins_no_pack_that_holds_things(table):
    table.ranil.items.filter(name="Pack").update(quantity=2)
    operations.give(table.as_gm, table.ranil.pk, None, {item(table, "Pack").key: 1, item(table, "Rations").key: 2})
    assert kit(table.campaign) == [("Pack", 1, ""), ("Rations", 2, "")]
    operations.give(table.as_gm, None, table.ranil.pk, {table.campaign.items.get(name="Pack").key: 1})
    assert kit(table.ranil)[1:4] == [("Pack", 1, ""), ("Pack", 1, ""), ("Rations", 4, "Pack")]


def test_stacks_that_differ_in_any_column_stay_apart(table):
    table.campaign.items.create(name="Sword", weight="1.5", damage="3d8")
    operations.give(table.as_gm, table.ranil.pk, None, {item(table, "Sword").key: 1})
    assert sorted(table.campaign.items.values_list("damage", "quantity")) == [("", 1), ("3d8", 1)]


def test_removing_a_container_leaves_its_contents_where_they_lay(table):
    put(table, "Pack", "down")
    pack = item(table, "Pack")
    seen = {name: comparable(getattr(pack, name)) for name in declarations(Item)}
    save_sheet(table.as_gm, table.ranil.pk, {}, [RemovedRow("item", pack.key, seen)])
    assert ("Rations", 6, "") in kit(table.ranil) and load(table.ranil).value == Fraction("12.5")


def test_a_save_packs_things_into_a_row_that_is_new_and_refuses_a_loop(table):
    def moved(name, key):
        return ChangedRow("item", item(table, name).key, {"inside": FieldEdit(key, seen="")}, {})

    rows = [moved("Sword", "a" * 12), NewRow("item", "a" * 12, {"name": "Scabbard"})]
    save_sheet(table.as_gm, table.ranil.pk, {}, rows)
    assert ("Sword", 1, "Scabbard") in kit(table.ranil)
    assert table.ranil.changes.get(what="Sword: inside").after == "Scabbard"
    with pytest.raises(Refused, match="inside itself"):
        save_sheet(table.as_gm, table.ranil.pk, {}, [moved("Pack", item(table, "Rations").key)])


def test_a_copy_and_a_file_keep_what_is_in_what(table):
    table.act("copy", table.ranil, copies=1)
    assert kit(table.campaign.characters.get(name__startswith="Lt. Ranil ")) == kit(table.ranil)
    _, sword, pack, rations = json.loads(character_file(access.visible(table.as_gm, table.ranil.pk)))["items"]
    assert rations["inside"] == pack["key"] and "key" not in sword


def test_each_tap_counts_a_stack_down_to_nothing_and_no_further(table):
    answers = [tap(table, "Rations", "count_item", by=-1) for _ in range(7)]
    assert [each.status_code for each in answers] == [204] * 6 + [400] and answers[-1].text == "None is left."
    assert load(table.ranil).value == Fraction("26.5")


def test_someone_who_only_reads_a_sheet_is_offered_no_tap(table):
    Character.objects.filter(pk=table.ranil.pk).update(shared=True)
    panel = parse(table.other.read(url("sheet", table.ranil))).find(".//*[@id='belongings']")
    assert "Rations" in "".join(panel.itertext())
    assert panel.find(".//form") is None and panel.find(".//a") is None
