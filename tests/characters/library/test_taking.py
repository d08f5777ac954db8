from decimal import Decimal

import pytest

from characters.advancement.operations import put_in_the_stash
from characters.joining.operations import accept_proposal
from characters.library import operations
from characters.library.operations import NewEntry
from characters.models import Item
from tests.characters.library.shelves import change
from tests.characters.open_sheet import OpenSheet
from tests.table import HTMX, url


def suggested(table, person, typed, kinds="item kit"):
    found = person.get(table.url("library_suggestions"), {"q": typed, "kinds": kinds}).json()["entries"]
    return [each["name"] for each in found]


def test_suggestions_fold_names_forgive_plurals_and_put_beginnings_first(table, library):
    operations.add_entries(table.as_gm, [NewEntry("item", "Épée"), NewEntry("item", "Bowstring")])
    assert suggested(table, table.player, "EPE") == ["Épée"]
    assert suggested(table, table.player, "3 torches") == ["Torch"]
    assert suggested(table, table.player, "bow") == ["Bowstring", "Longbow"]
    assert suggested(table, table.player, "")[0] == "Archer"


def test_nothing_tells_a_player_of_what_is_kept_for_gms(table, library):
    ring = library["Cursed ring"]
    assert suggested(table, table.gm, "cursed") == ["Cursed ring"]
    assert suggested(table, table.player, "cursed") == []
    assert table.player.get(ring.get_absolute_url()).status_code == 404
    sheet = OpenSheet(table.player, table.ranil)
    sent = [
        table.player.read(table.url("library")),
        table.player.read(table.url("library_suggestions"), kinds="item kit"),
        table.player.read(library["Archer"].get_absolute_url()),
        sheet.paste("item", "", library["Archer"]).reply,
    ]
    assert all("Longbow" in each and "Cursed" not in each for each in sent)
    assert "9d9" not in sheet.paste("item", "Cursed ring").reply
    refusal = table.player.post(url("add_list", table.ranil, "item"), {"entry": ring.pk}, headers=HTMX)
    assert refusal.text == "That is no longer in the library."


def test_a_made_up_source_gives_a_player_nothing(table, library):
    OpenSheet(table.player, table.ranil).add("item", name="Ring", source=library["Cursed ring"].pk).save()
    assert table.ranil.items.values_list("name", "damage", "source").get() == ("Ring", "", None)


def test_a_hidden_name_in_an_open_entry_is_neither_shown_nor_found(table, library):
    [entry] = operations.add_entries(table.as_gm, [NewEntry("item", "Ambusher's horn")])
    assert suggested(table, table.player, "ambusher") == []
    assert suggested(table, table.player, "horn") == ["someone's horn"]
    OpenSheet(table.player, table.ranil).paste("item", "", entry).save()
    assert table.ranil.items.get().name == "Ambusher's horn"


def test_an_approved_player_takes_gear_at_once_and_proposes_a_skill(table, library):
    OpenSheet(table.player, table.ranil).paste("item", "longb", library["Longbow"]).paste("skill", "bow 4").save()
    bow = table.ranil.items.get()
    assert (bow.weight, bow.damage, bow.text, bow.source) == (1.5, "2d6", "Yew. It is tall.", library["Longbow"].pk)
    assert not table.ranil.skills.exists()
    accept_proposal(table.as_gm, table.ranil.proposals.get().pk)
    skill = table.ranil.skills.get()
    assert (skill.name, skill.kind, skill.level, skill.chance) == ("Bow", "combat", 4, "40 + 5 * Level")
    assert skill.source == library["Bow"].pk


def test_numbers_typed_over_an_entry_still_wait_for_the_gm(table, library):
    OpenSheet(table.player, table.ranil).paste("item", "Longbow 5d6").save()
    assert table.ranil.items.get().damage == "2d6"
    assert table.ranil.proposals.get().asks[0]["values"] == {"damage": "5d6"}


def test_a_list_gets_the_numbers_of_the_names_that_match(table, library):
    OpenSheet(table.player, table.ranil).paste("item", "3 torches, LONGBOW, spoon 0.1 kg").save()
    expected = [("Torch", 3, Decimal("0.5")), ("Longbow", 1, Decimal("1.5")), ("spoon", 1, Decimal("0.1"))]
    assert list(table.ranil.items.values_list("name", "quantity", "weight")) == expected


def test_a_list_finds_a_name_that_has_commas_and_numbers_in_it(table, library):
    names = ("Rope, 15 m", "Oil (1 l)", "Oil (5 l)")
    operations.add_entries(table.as_gm, [NewEntry("item", name, {"weight": 4}) for name in names])
    OpenSheet(table.gm, table.ranil).paste("item", "2 rope, 15 m, ropes x3, oil (5 l), oil").save()
    expected = [("Rope, 15 m", 2, 4), ("Rope, 15 m", 3, 4), ("Oil (5 l)", 1, 4), ("oil", 1, 0)]
    assert list(table.ranil.items.values_list("name", "quantity", "weight")) == expected


def test_a_kit_brings_skills_packed_gear_and_counters_and_waits_in_a_draft(table, library):
    table.ranil.counters.create(name="silver", value=5)
    OpenSheet(table.gm, table.ranil).paste("item", "", library["Archer"]).recompute()
    OpenSheet(table.gm, table.ranil).save()
    items = {each.name: each for each in table.ranil.items.all()}
    assert list(items) == ["Sack", "Torch", "Longbow", "Cursed ring"]
    assert (items["Torch"].quantity, items["Torch"].inside) == (3, items["Sack"].key)
    assert items["Torch"].source == library["Torch"].pk
    assert table.ranil.skills.get().level == 2
    assert table.ranil.counters.get().value == 25


def test_a_kit_does_not_fill_a_locked_counter_and_its_sack_can_be_left_behind(table, library):
    table.ranil.counters.create(name="Silver", value=5, locked=True)
    sheet = OpenSheet(table.player, table.ranil).paste("item", "archer")
    sheet.type(**{f"item-{sheet.data['item'][0]}-remove": "on"}).save()
    assert list(table.ranil.items.values_list("name", "inside")) == [("Torch", ""), ("Longbow", "")]
    assert table.ranil.counters.get().value == 5


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_pick_outlasts_what_happens_to_its_entry_before_the_save(table, library, is_deleted):
    sheet = OpenSheet(table.gm, table.ranil).paste("item", "", library["Longbow"])
    change(table, library["Longbow"], damage="3d6")
    if is_deleted:
        operations.delete_entry(table.as_gm, library["Longbow"].pk)
    sheet.save()
    assert table.ranil.items.get().damage == ("2d6" if is_deleted else "3d6")


def test_the_stash_takes_a_list_a_kit_and_more_of_what_it_has(table, library):
    put_in_the_stash(table.as_gm, "2 longbows, archer")
    stash = {each.name: each for each in Item.objects.filter(stash=table.campaign)}
    assert (stash["Longbow"].quantity, stash["Longbow"].damage, stash["Torch"].quantity) == (3, "2d6", 3)
    assert table.campaign.counters.get().value == 20


def test_a_kits_training_points_wait_for_the_gm_though_the_sheet_had_none(table, library):
    values = {"items": [{"name": "Sack"}], "counters": [{"name": "Training points", "value": 50}]}
    operations.add_entries(table.as_gm, [NewEntry("kit", "Veteran", values)])
    OpenSheet(table.player, table.ranil).paste("item", "veteran").save()
    assert table.ranil.counters.get().value == 0
    accept_proposal(table.as_gm, table.ranil.proposals.get().pk)
    assert table.ranil.counters.get().value == 50
