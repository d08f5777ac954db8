"""Making creatures, making copies of them, and bringing those up to date."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any
from uuid import UUID, uuid4

from campaign.access import Viewer
from campaign.bounds import check_range
from campaign.forms.fields import checked
from campaign.merging import FieldEdit, comparable, fingerprint
from campaign.refusals import Refused, one_or_not_found
from campaign.writing import operation, require_gm
from characters import access, names
from characters.belongings import operations as belongings
from characters.creation import boxes
from characters.creatures.litters import litter
from characters.creatures.updating import CopyUpdate, copies_of
from characters.editor.edits import ChangedRow, NewRow, RemovedRow, RowEdit
from characters.editor.operations import save_sheet
from characters.library.operations import NewEntry, add_entries
from characters.library.pieces import SHEET, Piece, pieces_of, snapshot_of
from characters.models import Character, CreatureCopy
from characters.models.declarations import declarations
from characters.models.library import ROW_KINDS, Kind
from characters.models.rows import new_row_key
from characters.roster import actions
from characters.roster import operations as roster
from characters.roster.room import check_room
from characters.sheet.systems import system_of
from characters.species.operations import add_species
from rules import limits
from rules.shapes import Shape


@operation
def create(
    viewer: Viewer,
    name: str,
    shape: str = Shape.PERSON,
    species_id: UUID | None = None,
    averages: Mapping[str, int] | None = None,
) -> Character:
    """An average one that is not Special, for the editor to make something of.

    With no `species_id`, it gets a species of its own with these `averages`, which players may not choose.
    """
    require_gm(viewer)
    ruleset = viewer.campaign.ruleset
    if not ruleset.has_species:
        species = None
    elif species_id:
        species = checked("species", boxes.species(viewer), species_id)
    else:
        species = add_species(viewer, {**(averages or {}), "name": name, "playable": False})
    ordinary = system_of(ruleset).stats(ruleset.specimen, touched_by_a_god=False)
    creature = Character.objects.create(
        campaign=viewer.campaign,
        name=checked("name", boxes.name(), name),
        is_pattern=True,
        special=False,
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
        roster.delete(
            viewer, list(access.never_in_play(viewer).filter(pk__in=character_ids).values_list("pk", flat=True))
        )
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
    link = {"entry": creature.library_entry, "copied": snapshot_of(pieces_of(viewer, creature))}
    CreatureCopy.objects.bulk_create(CreatureCopy(character=each, **link) for each in copies)
    viewer.campaign.announce(secret=True)
    return copies


@operation
def update_copies(viewer: Viewer, creature_id: UUID, character_ids: Collection[UUID], stamp: str) -> None:
    """`stamp` is the `fingerprint` of the creature's snapshot, as its GM was shown it."""
    require_gm(viewer)
    creature = one_or_not_found(access.creatures(viewer), pk=creature_id)
    original = pieces_of(viewer, creature)
    snapshot = snapshot_of(original)
    if stamp != fingerprint(snapshot):
        raise Refused(f"{creature} has changed again, so nothing was updated. Look at what would change now.")
    for copy in copies_of(creature).filter(character__in=character_ids):
        update = CopyUpdate(viewer, copy, original)
        try:
            _update_the_sheet(viewer, update)
            _update_counters_and_effects(viewer, update)
        except Refused as refusal:
            raise Refused(f"Nothing was updated, because of {copy}: {refusal}") from refusal
        copy.copied = snapshot
        copy.save(update_fields=["copied"])
    viewer.campaign.announce(secret=True)


def _update_the_sheet(viewer: Viewer, update: CopyUpdate) -> None:
    edits = {}
    rows: list[RowEdit] = []
    for own, original, columns in update.changed:
        if own.kind == SHEET:
            edits = _edits(own, original, columns)
        elif own.kind in ROW_KINDS:
            rows.append(ChangedRow(own.kind, own.stored.key, _edits(own, original, columns), {}))
    for piece in (each for each in update.removed if each.kind in ROW_KINDS):
        seen = {name: comparable(piece.read(name)) for name in declarations(ROW_KINDS[piece.kind])}
        rows.append(RemovedRow(piece.kind, piece.stored.key, seen))
    added = {new_row_key(): each for each in update.added if each.kind in ROW_KINDS}
    rows += [NewRow(each.kind, key, _columns(each)) for key, each in added.items()]
    save_sheet(viewer, update.character.pk, edits, rows)
    for key, piece in added.items():
        row = ROW_KINDS[piece.kind].objects.filter(character=update.character, key=key)
        row.update(source=piece.stored.source, copied=piece.stored.copied)


def _update_counters_and_effects(viewer: Viewer, update: CopyUpdate) -> None:
    pk = update.character.pk
    for piece in update.removed:
        if piece.kind == "counter":
            belongings.remove_counter(viewer, pk, piece.stored.pk)
        elif piece.kind == "effect":
            belongings.end_effect(viewer, pk, piece.stored.pk)
    for own, original, columns in update.changed:
        if own.kind == "counter":
            belongings.change_counter(viewer, pk, own.stored.pk, _edits(own, original, columns))
        elif own.kind == "effect":
            belongings.end_effect(viewer, pk, own.stored.pk)
            belongings.add_effect(viewer, pk, **_columns(own) | {name: original.read(name) for name in columns})
    for piece in update.added:
        if piece.kind == "counter":
            belongings.add_counter(viewer, pk, **_columns(piece))
        elif piece.kind == "effect":
            belongings.add_effect(viewer, pk, **_columns(piece))


def _edits(own: Piece, original: Piece, names: list[str]) -> dict[str, FieldEdit]:
    values = {name: original.stored.species_id if name == "species" else original.read(name) for name in names}
    return {name: FieldEdit(value, comparable(own.read(name))) for name, value in values.items()}


def _columns(piece: Piece) -> dict[str, Any]:
    return {name: piece.read(name) for name in piece.labels}


@operation
def delete(viewer: Viewer, creature_id: UUID) -> None:
    """Its copies stay as they are. A plan that has it keeps its name, to say what is missing."""
    require_gm(viewer)
    creature = one_or_not_found(access.creatures(viewer), pk=creature_id)
    creature.plans.update(name=creature.name)
    creature.delete()
    viewer.campaign.announce(secret=True)
