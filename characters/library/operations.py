"""Making, changing and deleting entries, and bringing their copies up to date."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal
from uuid import UUID

from campaign.access import Viewer
from campaign.merging import Edits, FieldEdit, comparable, merged
from campaign.models.name_keys import name_key
from campaign.refusals import BadValue, Refused, one_or_not_found
from campaign.writing import operation, require_gm
from characters import access
from characters.editor.edits import ChangedRow, RowEdit
from characters.editor.operations import save_sheet
from characters.library import bounds, creature_copies, kits, renaming, saving
from characters.library.copies import Copy, copies_of, stamp_of
from characters.models import Character, LibraryEntry
from characters.models.library import ROW_KINDS, Kind
from characters.names import listed
from rules import limits


@dataclass(frozen=True)
class NewEntry:
    """`values` go by the names in `models.library.columns_of`, and one that is left out has its default.

    A kit's also list its `skills`, `items`, `powers` and `counters`. A line that has the name of an entry is a copy
    of that, so `{"name": "Torch", "quantity": 3}` is enough. An item is `inside` the one that has that `key`.
    """

    kind: str
    name: str
    values: Mapping[str, Any] = field(default_factory=dict)
    open_to_players: bool = True
    creature_id: UUID | None = None


@operation
def add_entries(
    viewer: Viewer, entries: Sequence[NewEntry], if_taken: Literal["refuse", "skip", "replace"] = "refuse"
) -> list[LibraryEntry]:
    """Gives those that it wrote, kits last. One that is replaced keeps its copies, and whom it is open to."""
    require_gm(viewer)
    campaign = viewer.campaign
    library = {(each.kind, each.name_key): each for each in campaign.library.all()}
    written: dict[UUID, LibraryEntry] = {}

    def find(kind: str, name: str) -> LibraryEntry | None:
        return library.get((kind, name_key(name)))

    for new in sorted(entries, key=lambda each: each.kind == Kind.KIT):
        try:
            values = bounds.checked_entry(campaign, new.kind, {**new.values, "name": new.name}, find)
        except BadValue as error:
            raise BadValue(
                error.name, f"{new.name}, {error.name}: {error}" if len(entries) > 1 else str(error)
            ) from error
        name = values.pop("name")
        entry = find(new.kind, name)
        if entry and if_taken == "skip":
            continue
        if entry and (if_taken == "refuse" or entry.creature_id):
            raise BadValue("name", f"The library has the {new.kind} {entry} already.")
        entry = library[new.kind, name_key(name)] = entry or _blank(viewer, new)
        entry.name = name
        entry.values = values
        written[entry.pk] = entry
    _check_room(len(library))
    replaced = [entry.pk for entry in written.values() if not entry._state.adding]
    _note_agreement(viewer, campaign.library.filter(pk__in=replaced))
    LibraryEntry.objects.bulk_create(
        written.values(), 200, update_conflicts=True, update_fields=["name", "values"], unique_fields=["id"]
    )
    campaign.announce(secret=not any(each.open_to_players for each in written.values()))
    return list(written.values())


@operation
def add_entry(viewer: Viewer, kind: str, edits: Edits, row_edits: Sequence[RowEdit] = ()) -> LibraryEntry:
    """As `change_entry` would change a blank one that is open to players."""
    require_gm(viewer)
    bounds.check_kind(kind)
    _check_room(viewer.campaign.library.count() + 1)
    return _save(viewer, _blank(viewer, NewEntry(kind, "")), edits, row_edits)


@operation
def change_entry(viewer: Viewer, entry_id: UUID, edits: Edits, row_edits: Sequence[RowEdit] = ()) -> LibraryEntry:
    """`edits` go by the names in `kits.editable_values`, and `row_edits` are for a kit. No copy changes.

    A new name is written into the entries that name it: in a formula, as what pays, or as what an effect adds to.
    """
    entry = _editable(viewer, entry_id)
    old_name = entry.name
    _note_agreement(viewer, [entry])
    _save(viewer, entry, edits, row_edits)
    if entry.kind in ROW_KINDS and entry.name != old_name:
        _follow_a_name(viewer, entry, old_name)
        entry.refresh_from_db()
    return entry


@operation
def delete_entry(viewer: Viewer, entry_id: UUID) -> None:
    """Its copies stay as they are."""
    entry = _editable(viewer, entry_id)
    open_kits = viewer.campaign.library.filter(kind=Kind.KIT, open_to_players=True)
    if holding := [kit.name for kit in open_kits if str(entry_id) in kit.closed_sources()]:
        raise Refused(f"Players would then see {entry} in {listed(holding)}. Take it out of there first.")
    entry.delete()
    viewer.campaign.announce(secret=not entry.open_to_players)


@operation
def update_copies(viewer: Viewer, entry_id: UUID, copy_ids: Collection[str], stamp: str) -> int:
    """Gives how many changed. `copy_ids` are as `Copy.id`, and `stamp` is the `stamp_of` the entry that was shown."""
    entry = _editable(viewer, entry_id)
    if stamp != stamp_of(entry):
        raise Refused(f"{entry} has changed again, so nothing was updated. Look at what would change now.")
    chosen = [each for each in copies_of(viewer.campaign, [entry]) if each.id in copy_ids and each.update.changes]
    for copy in chosen:
        try:
            _update(viewer, copy)
        except Refused as refusal:
            raise Refused(f"Nothing was updated, because of {copy.whose}: {refusal}") from refusal
        copy.remember(entry.columns)
    creature_copies.note_agreement(viewer, [each.holder for each in chosen if isinstance(each.holder, Character)])
    return len(chosen)


def _update(viewer: Viewer, copy: Copy) -> None:
    changes = copy.update.changes
    kind = copy.entry.kind
    if isinstance(copy.holder, Character):
        edits = {name: FieldEdit(value, comparable(getattr(copy.row, name))) for name, value in changes.items()}
        save_sheet(viewer, copy.holder.pk, {}, [ChangedRow(kind, copy.row.key, edits, {})])
        return
    values = bounds.checked_row(viewer.campaign, kind, kits.every_column(kind, copy.row) | changes)
    if copy.line is not None and isinstance(copy.holder, LibraryEntry):
        names = renaming.names_in_kit(copy.holder)
        key = copy.line["key"]
        copy.line.clear()
        copy.line.update(values, key=key, source=str(copy.entry.pk))
        renaming.follow_in_kit(copy.holder, names)
    else:
        type(copy.row).objects.filter(pk=copy.row.pk).update(**changes)
    viewer.campaign.announce()


@operation
def save_from_a_sheet(
    viewer: Viewer, character_id: UUID, keys: Collection[str], name: str = "", open_to_players: bool = True
) -> list[LibraryEntry]:
    """`keys` are those of `saving.offered`. Each replaces its namesake, and the row becomes a copy of it.

    With a `name`, all their gear becomes a new kit.
    """
    require_gm(viewer)
    character = access.editable(viewer, character_id, patterns=True).character
    offered = saving.offered(character)
    if not (keys or name) or set(keys) - offered.keys():
        raise Refused("Tick something that the sheet still has, or name a kit.")
    chosen = [offered[key] for key in keys]
    new = [NewEntry(each.kind, each.columns["name"], each.as_an_entry, open_to_players) for each in chosen]
    saved = add_entries(viewer, new, if_taken="replace")
    by_name = {(entry.kind, name_key(entry.name)): entry for entry in saved}
    for each in chosen:
        if each.row:
            entry = by_name[each.kind, name_key(each.row.name)]
            each.row.source = entry.pk
            each.row.copied = entry.columns
            each.row.save(update_fields=["source", "copied"])
    if name:
        saved += add_entries(viewer, [NewEntry(Kind.KIT, name, kits.gear_of(character), open_to_players)])
    return saved


def _editable(viewer: Viewer, entry_id: UUID) -> LibraryEntry:
    """A creature is changed and deleted by way of its sheet."""
    entry = one_or_not_found(access.library(viewer), pk=entry_id, creature=None)
    require_gm(viewer)
    return entry


def _save(viewer: Viewer, entry: LibraryEntry, edits: Edits, row_edits: Sequence[RowEdit]) -> LibraryEntry:
    was_open = entry.open_to_players and not entry._state.adding
    names = renaming.names_in_kit(entry)
    changes = merged(edits, kits.editable_values(entry), prose=["text"])
    entry.open_to_players = bool(changes.pop("open_to_players", entry.open_to_players))
    if "counters" in changes:
        changes["counters"] = kits.counters_from(changes["counters"], entry.values.get("counters", ()))
    if entry.kind == Kind.KIT:
        changes |= kits.with_row_edits(viewer, entry, list(row_edits))
    entry.values = bounds.checked_entry(viewer.campaign, entry.kind, {"name": entry.name, **entry.values, **changes})
    entry.name = entry.values.pop("name")
    renaming.follow_in_kit(entry, names)
    if viewer.campaign.library.filter(kind=entry.kind, name_key=name_key(entry.name)).exclude(pk=entry.pk).exists():
        raise BadValue("name", f"The library has the {entry.kind} {entry} already.")
    entry.save()
    viewer.campaign.announce(secret=not (was_open or entry.open_to_players))
    return entry


def _follow_a_name(viewer: Viewer, renamed: LibraryEntry, old_name: str) -> None:
    names = {(kind, pk): name for kind, pk, name in viewer.campaign.library.values_list("kind", "pk", "name")}
    following = renaming.between({(renamed.kind, renamed.pk): old_name}, names)
    # A kit's lines are copies, and follow only when they are updated.
    for entry in viewer.campaign.library.exclude(kind=Kind.KIT):
        if (values := following.in_values(entry.values)) != entry.values:
            _note_agreement(viewer, [entry])
            entry.values = values
            entry.save(update_fields=["values"])


def _note_agreement(viewer: Viewer, entries: Iterable[LibraryEntry]) -> None:
    """Call it with entries as they are before they change."""
    for copy in copies_of(viewer.campaign, list(entries)):
        copy.note_agreement()


def _check_room(entries: int) -> None:
    if entries > limits.LIBRARY:
        raise BadValue("name", f"The limit is {limits.LIBRARY:,} entries in a library.")


def _blank(viewer: Viewer, new: NewEntry) -> LibraryEntry:
    is_creature = new.kind == Kind.CREATURE
    if is_creature != bool(new.creature_id) or (
        new.creature_id and not access.creatures(viewer).filter(pk=new.creature_id, library_entry=None).exists()
    ):
        raise BadValue("name", "A creature, and nothing else, has a sheet of its own in this campaign.")
    return LibraryEntry(
        campaign=viewer.campaign,
        kind=new.kind,
        open_to_players=new.open_to_players and not is_creature,
        creature_id=new.creature_id,
    )
