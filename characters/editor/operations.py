"""Saving a sheet."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms

from campaign.access import Viewer
from campaign.forms.fields import TextField
from campaign.merging import Edits, comparable
from campaign.writing import operation
from characters import access, ledger
from characters.editor import fields
from characters.editor.edits import RowEdit
from characters.editor.planning import Edited, PlannedSave
from characters.models import Change, Species
from characters.sheet import Sheet, sheet_with_secrets
from rules.body.actions import Resize


@operation
def save_sheet(viewer: Viewer, character_id: UUID, edits: Edits, row_edits: Iterable[RowEdit] = ()) -> None:
    """`edits` go by the names in `fields.character_fields`. A species is given by its id, and a birth as an instant."""
    found = access.editable(viewer, character_id)
    character = found.character
    before = sheet_with_secrets(character)
    plan = PlannedSave(found, edits, row_edits)
    plan.check()
    if "name" in plan.character.before and not character.in_plain_sight:
        viewer.campaign.keep_secret(plan.character.before["name"])
    character.save(update_fields=plan.character.columns)
    Change.log(*_log_of(plan))
    for row in plan.rows:
        if row.is_removed:
            row.stored.delete()
        elif row.is_changed:
            row.stored.save()
    if resize := _resizing(before, sheet_with_secrets(character, *plan.skills_and_items)):
        _scale_wounds(viewer, plan.character, resize)


def _log_of(plan: PlannedSave) -> Iterator[Change]:
    def change(what: str, **columns: Any) -> Change:
        return Change.of(plan.found.character, plan.found.viewer.person, what, **columns)

    for name in plan.character.before:
        yield change(plan.character.fields[name].label(name), **_before_and_after(plan.character, name))
    for row in plan.rows:
        if row.is_removed:
            yield change(f"Removed {row.stored}", before=row.stored.summary)
        elif row.is_new:
            yield change(f"Added {row.stored}", after=row.stored.summary)
        else:
            for name in row.before:
                told = _containers_named(plan, row) if name == "inside" else _before_and_after(row, name)
                yield change(f"{row.stored}: {row.fields[name].label(name).lower()}", **told)


def _containers_named(plan: PlannedSave, row: Edited) -> dict[str, Any]:
    names = {item.key: item.name for item in (*plan.saved_sheet.character.items, *plan.sheet.character.items)}
    return {"before": names.get(row.before["inside"], ""), "after": names.get(row.stored.inside, "")}


def _before_and_after(edited: Edited, name: str) -> dict[str, Any]:
    declaration = edited.fields[name]
    return {
        "before": _in_words(declaration.box, edited.before[name]),
        "after": _in_words(declaration.box, fields.read(edited.stored, name)),
        "is_prose": isinstance(declaration.box, TextField),
        "secret": declaration.is_for_gms,
    }


def _in_words(box: forms.Field, value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(value).replace("_", " ")
    return value.name if isinstance(value, Species) else comparable(box.prepare_value(value))


def _resizing(before: Sheet, after: Sheet) -> Resize | None:
    """Where mass is a figure, a change of it scales the wounds. An override that changed in the same save does not."""
    if "mass" not in before.figures or before.figures["mass"].value == after.figures["mass"].value:
        return None
    grown = replace(after, character=replace(after.character, overrides=before.character.overrides))
    old = before.health.profile.body_dp
    new = grown.health.profile.body_dp
    return Resize(new, old_body_dp=old) if old != new and before.health.wounds else None


def _scale_wounds(viewer: Viewer, edited: Edited, resize: Resize) -> None:
    """Undoing the step puts the abilities back with the wounds, so that the two stay in proportion."""
    character = edited.stored
    with ledger.step(viewer, resize.do) as step:
        step.act(character, resize)
        undone_with_it = step.of(character).edits
        for name, before in edited.before.items():
            if name in character.stats:
                undone_with_it.append({"what": f"stats.{name}", "before": before, "after": character.stats[name]})
            elif name == "height":
                undone_with_it.append({"what": name, "before": str(before), "after": str(character.height)})
