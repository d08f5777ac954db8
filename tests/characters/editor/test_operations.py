"""`save_sheet` with no form in front of it."""

from decimal import Decimal

import pytest

from campaign.access import Viewer
from campaign.merging import FieldEdit
from campaign.refusals import BadValue, NotAllowed, Refused
from characters.editor.edits import NewRow
from characters.editor.operations import save_sheet
from characters.models import Character, Item, Power, Skill
from characters.models.declarations import declarations
from tests.stored import cells

KEY = "0123456789ab"


def save(table, person, *rows, **values):
    edits = {name: FieldEdit(value, seen=str(table.ranil.stats.get(name, ""))) for name, value in values.items()}
    save_sheet(Viewer(person.member), table.ranil.pk, edits, rows)


def test_a_new_row_carries_its_roll_and_armour(table):
    values = {
        "name": "Spiked helm",
        "weight": Decimal("1.125"),
        "damage": "1D4 + 1",
        "protection": 2,
        "covers": ["head"],
    }
    save(table, table.gm, NewRow("item", KEY, values))
    helm = table.ranil.items.get(key=KEY)
    assert (helm.weight, helm.damage, helm.protection, helm.covers) == (Decimal("1.125"), "1d4+1", 2, ["head"])
    assert table.ranil.changes.get().what == "Added Spiked helm"


@pytest.mark.parametrize(
    "values",
    [{"ST": 201}, {"ST": 0}, {"name": ""}, {"notes": "x" * 50_001}, {"night_vision": "x-ray"}, {"born_at": 10**9}],
)
def test_a_value_out_of_bounds_is_refused_by_name(table, values):
    with pytest.raises(BadValue) as refusal:
        save(table, table.gm, **values)
    assert {refusal.value.name} == values.keys()


@pytest.mark.parametrize(
    "row",
    [
        NewRow("item", KEY, {}),
        NewRow("item", KEY, {"name": "Axe", "maneuver_factor": 85}),
        NewRow("item", KEY, {"name": "Axe", "protection": 1}),
        NewRow("item", KEY, {"name": "Axe", "character_id": None}),
        NewRow("item", "short", {"name": "Axe"}),
        NewRow("spell", KEY, {"name": "Axe"}),
    ],
)
def test_a_bad_row_is_refused_with_all_that_came_with_it(table, row):
    before = cells()
    with pytest.raises(Refused):
        save(table, table.gm, NewRow("item", "a" * 12, {"name": "Rope"}), row)
    assert cells() == before


@pytest.mark.parametrize("name", ["gm_notes", "touched_by_a_god", "origin", "hidden"])
def test_a_player_is_refused_what_is_not_theirs_before_any_clash_could_show_it(table, name):
    with pytest.raises(NotAllowed):
        save(table, table.player, **{name: "100"})


def test_every_column_is_declared_or_known_not_to_be():
    def undeclared(model):
        return {field.name for field in model._meta.fields} - declarations(model).keys()

    place = {
        "id",
        "campaign",
        "player",
        "invitation",
        "hidden",
        "shared",
        "approved",
        "name_order",
        "followed",
        "is_object",
        "is_pattern",
    }
    assert undeclared(Character) == place | {"species", "stats", "overrides", "house_stats", "born_at", "health"}
    assert undeclared(Skill) | undeclared(Item) | undeclared(Power) == {
        "id",
        "key",
        "character",
        "stash",
        "source",
        "copied",
    }
