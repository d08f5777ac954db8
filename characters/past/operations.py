"""Putting an earlier value back."""

from typing import Any
from uuid import UUID

from campaign.access import Viewer
from campaign.merging import Clash, FieldEdit, comparable
from campaign.refusals import Refused
from campaign.writing import operation, require_gm
from characters import access
from characters.belongings.operations import add_counter, change_counter
from characters.editor.edits import ChangedRow, NewRow
from characters.editor.operations import save_sheet
from characters.models import Species
from characters.past import comparing
from characters.rewinding import When, as_it_was


@operation
def put_back(viewer: Viewer, character_id: UUID, when: When, name: str, seen: str) -> None:
    """`name` and `seen` are those of a `ThenAndNow` from today. It is saved, checked and logged like any edit."""
    require_gm(viewer)
    today = access.editable(viewer, character_id, patterns=True)
    differences = comparing.in_values(as_it_was(today, when), today)
    found = next((each for each in differences if each.kind and each.name == name), None)
    if found is None:
        raise Refused("Nothing was put back: that is as it was already, or has been removed meanwhile.")
    if found.seen != seen:
        raise Clash({name: found.saved})
    value: Any = found.value.pk if isinstance(found.value, Species) else found.value
    edits = {found.column: FieldEdit(value, comparable(found.saved))}
    if found.kind == "character":
        save_sheet(viewer, character_id, edits)
    elif found.kind != "counter":
        row = ChangedRow(found.kind, found.key, edits, {}) if found.column else NewRow(found.kind, found.key, value)
        save_sheet(viewer, character_id, {}, [row])
    elif found.column:
        change_counter(viewer, character_id, UUID(found.key), edits)
    else:
        add_counter(viewer, character_id, **value)
