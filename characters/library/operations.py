"""Making, changing and deleting entries, and bringing their copies up to date."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal
from uuid import UUID

from campaign.access import Viewer
from campaign.models.name_keys import name_key
from campaign.refusals import BadValue
from campaign.writing import operation, require_gm
from characters.library import bounds
from characters.models import LibraryEntry
from characters.models.library import Kind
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
    for new in sorted(entries, key=lambda each: each.kind == Kind.KIT):
        try:
            values = {**new.values, "name": new.name}
            values = bounds.checked_entry(campaign, new.kind, values, lambda *it: library.get((it[0], name_key(it[1]))))
        except BadValue as error:
            raise BadValue(
                error.name, f"{new.name}, {error.name}: {error}" if len(entries) > 1 else str(error)
            ) from error
        name = values.pop("name")
        entry = library.get((new.kind, name_key(name)))
        if entry and if_taken == "skip":
            continue
        if entry and (if_taken == "refuse" or entry.creature_id):
            raise BadValue("name", f"The library has the {new.kind} {entry} already.")
        entry = library[new.kind, name_key(name)] = entry or _blank(viewer, new)
        entry.name = name
        entry.values = values
        written[entry.pk] = entry
    if len(library) > limits.LIBRARY:
        raise BadValue("name", f"The limit is {limits.LIBRARY:,} entries in a library.")
    LibraryEntry.objects.bulk_create(
        written.values(), 200, update_conflicts=True, update_fields=["name", "values"], unique_fields=["id"]
    )
    campaign.announce(secret=not any(each.open_to_players for each in written.values()))
    return list(written.values())


def _blank(viewer: Viewer, new: NewEntry) -> LibraryEntry:
    is_creature = new.kind == Kind.CREATURE
    patterns = LibraryEntry.creature.get_queryset().filter(campaign=viewer.campaign, library_entry=None)
    if is_creature != bool(new.creature_id) or (is_creature and not patterns.filter(pk=new.creature_id).exists()):
        raise BadValue("name", "A creature, and nothing else, has a sheet of its own in this campaign.")
    return LibraryEntry(
        campaign=viewer.campaign,
        kind=new.kind,
        open_to_players=new.open_to_players and not is_creature,
        creature_id=new.creature_id,
    )
