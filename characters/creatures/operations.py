"""Making creatures, and making copies of them."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from campaign.access import Viewer
from campaign.bounds import check_range
from campaign.forms.fields import checked
from campaign.refusals import Refused, one_or_not_found
from campaign.writing import operation, require_gm
from characters import access, names
from characters.creation import boxes
from characters.creatures.litters import litter
from characters.library.operations import NewEntry, add_entries
from characters.models import Character
from characters.models.declarations import declarations
from characters.models.library import Kind
from characters.roster import actions
from characters.roster.room import check_room
from characters.sheet.systems import system_of
from rules import limits
from rules.shapes import Shape


@operation
def create(viewer: Viewer, name: str, shape: str = Shape.PERSON, species_id: UUID | None = None) -> Character:
    """An average one, for the editor to make something of."""
    require_gm(viewer)
    ruleset = viewer.campaign.ruleset
    species = checked("species", boxes.species(viewer), species_id) if ruleset.has_species else None
    ordinary = system_of(ruleset).stats(ruleset.specimen, touched_by_a_god=False)
    creature = Character.objects.create(
        campaign=viewer.campaign,
        name=checked("name", boxes.name(), name),
        is_pattern=True,
        shape=checked("shape", declarations(Character)["shape"].box, shape),
        species=species,
        stats=species.averages if species else {stat.key: stat.value for stat in ordinary},
        height=2 if "height" in ruleset.stat_names else None,
    )
    add_entries(viewer, [NewEntry(Kind.CREATURE, creature.name, creature_id=creature.pk)])
    return creature


@operation
def save_as_creatures(viewer: Viewer, character_ids: Sequence[UUID], *, move: bool = False) -> list[Character]:
    """Without wounds, age, or effects that end. To `move` them takes off the roster those who were never in play."""
    require_gm(viewer)
    originals = access.several_of(viewer, character_ids)
    creatures = []
    for original in originals:
        if original.is_object:
            raise Refused(f"{original} is an object, and cannot be a creature.")
        creature = original.twin(names.stem(original.name), is_pattern=True, parked=False, born_at=None)
        actions.store_twins(original, [creature])
        creature.effects.exclude(ends_at=None).delete()
        add_entries(viewer, [NewEntry(Kind.CREATURE, creature.name, creature_id=creature.pk)])
        creatures.append(creature)
    if move:
        access.never_in_play(viewer).filter(pk__in=character_ids).delete()
        access.groups(viewer).filter(characters=None).delete()
    return creatures


@operation
def make_copies(viewer: Viewer, creature_id: UUID, how_many: int, seed: UUID | None = None) -> list[Character]:
    """Numbered, hidden NPCs. A `seed` is for one `litter`, and is never used again."""
    require_gm(viewer)
    creature = one_or_not_found(access.creatures(viewer), pk=creature_id)
    check_range("how_many", how_many, 1, limits.COPIES)
    check_room(viewer.campaign, how_many)
    copies = litter(creature, how_many, viewer.campaign.characters.values_list("name", flat=True), seed or uuid4())
    actions.store_twins(creature, copies)
    viewer.campaign.announce(secret=True)
    return copies


@operation
def delete(viewer: Viewer, creature_id: UUID) -> None:
    """Its copies stay as they are. A plan that has it keeps its name, to say what is missing."""
    require_gm(viewer)
    creature = one_or_not_found(access.creatures(viewer), pk=creature_id)
    creature.plans.update(name=creature.name)
    creature.delete()
    viewer.campaign.announce(secret=True)
