"""Adding, changing and deleting a campaign's species."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from campaign.access import Viewer
from campaign.forms.fields import checked
from campaign.merging import Edits, merged
from campaign.refusals import BadValue, Refused, one_or_not_found
from campaign.writing import operation, require_gm
from characters import access
from characters.models import Species
from characters.names import listed
from characters.species import fields
from rules.energion.species import STAT_NAMES

_NONE_TO_CHOOSE = "Players need at least one species to choose."


@operation
def add_species(viewer: Viewer, values: Mapping[str, Any]) -> Species:
    """`values` go by the names in `fields.boxes`. Only the name is required."""
    require_gm(viewer)
    species = Species(campaign=viewer.campaign)
    _check_names(species, values)
    _save(species, values)
    return species


@operation
def change_species(viewer: Viewer, species_id: UUID, edits: Edits) -> Species:
    require_gm(viewer)
    species = one_or_not_found(access.species(viewer), pk=species_id)
    _check_names(species, edits)
    if changes := merged(edits, fields.values(species)):
        _save(species, changes)
    return species


@operation
def delete_species(viewer: Viewer, species_id: UUID) -> Species:
    """Only a GM's own, and only while no character is of it."""
    require_gm(viewer)
    species = one_or_not_found(access.species(viewer), pk=species_id, in_the_book=False)
    if not species.another_is_playable:
        raise Refused(_NONE_TO_CHOOSE)
    if users := listed(list(species.characters(manager="with_patterns").values_list("name", flat=True))):
        raise Refused(f"{species} cannot be deleted while it is the species of {users}.")
    species.delete()
    viewer.campaign.announce(secret=not species.playable)
    return species


def _check_names(species: Species, given: Mapping[str, Any]) -> None:
    for name in given.keys() - fields.boxes(species).keys():
        raise BadValue(name, f"This species has no {name} that can be changed.")


def _save(species: Species, changes: Mapping[str, Any]) -> None:
    was_playable = species.playable
    wanted = {**fields.values(species), **changes}
    for name, box in fields.boxes(species).items():
        value = checked(name, box, wanted[name])
        if name in STAT_NAMES:
            species.averages[name] = value
        else:
            setattr(species, name, value)
    _check_together(species)
    species.save()
    # A species that players may not choose can still be that of a character on their screens.
    is_seen = was_playable or species.playable or any(not each.is_secret for each in species.characters.all())
    species.campaign.announce(secret=not is_seen)


def _check_together(species: Species) -> None:
    if species.name_is_taken:
        raise BadValue("name", "This campaign has a species of that name already.")
    if not (species.playable or species.another_is_playable):
        raise BadValue("playable", _NONE_TO_CHOOSE)
    if bool(species.shortest) != bool(species.tallest):
        raise BadValue("tallest", "Give both heights, or neither.")
    if species.shortest and species.tallest and species.tallest < species.shortest:
        raise BadValue("tallest", "The tallest cannot be less than the shortest.")
