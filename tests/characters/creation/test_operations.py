"""Making characters and species with no form in front."""

import pytest

from campaign.access import Viewer
from campaign.merging import FieldEdit
from campaign.refusals import BadValue, NotAllowed, Refused
from characters.creation import operations
from characters.species.operations import add_species, change_species
from rules.energion.species import STAT_NAMES

AVERAGE = dict.fromkeys(STAT_NAMES, 100)


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"values": {**AVERAGE, "ST": 201}}, BadValue),
        ({"values": {"ST": 100}}, BadValue),
        ({"values": {**AVERAGE, "touched_by_a_god": True}}, NotAllowed),
        ({"is_npc": True}, NotAllowed),
        ({"name": " "}, BadValue),
        ({"species_id": None}, BadValue),
        ({"method": "rolled"}, Refused),
    ],
)
def test_a_player_cannot_make_what_the_rules_or_their_rights_forbid(table, change, refusal):
    asked = {"name": "Nia", "method": "typed", "values": AVERAGE, "species_id": table.ranil.species_id}
    with pytest.raises(refusal):
        operations.create_character(Viewer(table.player.member), **asked | change)
    assert not operations.create_character(Viewer(table.player.member), **asked).approved


@pytest.mark.parametrize("values", [{"name": "human"}, {"ST": 900}, {"tallest": 2}, {"in_the_book": True}])
def test_a_species_is_held_to_its_limits(table, values):
    with pytest.raises(BadValue) as refusal:
        add_species(Viewer(table.gm.member), {"name": "Troll", **values})
    assert {refusal.value.name} == values.keys()


def test_the_averages_of_a_book_species_cannot_be_changed(table):
    with pytest.raises(BadValue):
        change_species(Viewer(table.gm.member), table.ranil.species_id, {"ST": FieldEdit(150, seen="100")})
