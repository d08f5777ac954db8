"""Takes the part that needs a GM's word out of a planned save, and later turns it into edits again."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NotRequired, TypedDict

from campaign.forms.editing import KEEP_THEIRS
from campaign.merging import Edits, FieldEdit, comparable
from characters.editor import fields
from characters.editor.edits import WHOLE_ROW, ChangedRow, NewRow, RemovedRow, RowEdit, row_prefix
from characters.editor.planning import Edited, PlannedSave


class Ask(TypedDict):
    """What a proposal asks of one row, or of the character if `kind` is blank. `seen` is as in `editor.edits`.

    To raise a skill for points, or to count a locked counter, is no edit: its `values` are its operation's.
    """

    do: Literal["change", "add", "remove", "raise", "count"]
    kind: str
    key: str
    values: dict[str, Any]
    seen: dict[str, str]
    source: NotRequired[str]


def take_out_asks(plan: PlannedSave) -> list[Ask]:
    """What is left of the plan is what its author may save at once."""
    asks = [_take_out(plan.character, "")] if plan.character.proposed else []
    for row in list(plan.rows):
        kind = row.stored._meta.model_name
        if row.is_changed and (row.is_proposed or row.proposed):
            asks.append(_take_out(row, kind))
        if row.is_proposed:
            plan.rows.remove(row)
            if row.is_new:
                del plan.kept_rows[kind][row.stored.key]
            elif row.is_removed:
                plan.kept_rows[kind][row.stored.key] = row.stored
    return asks


def edits_of(asks: Iterable[Ask], choices: Mapping[str, str]) -> tuple[Edits, list[RowEdit]]:
    """As `save_sheet` takes them. `choices` settles clashes by their names, as `EditForm.choice` does."""
    edits: Edits = {}
    row_edits: list[RowEdit] = []
    for ask in asks:
        kind = ask["kind"]
        key = ask["key"]
        if not kind:
            edits = _field_edits(ask, "", choices)
            continue
        prefix = f"{row_prefix(kind, key)}-"
        choice = choices.get(prefix + WHOLE_ROW, "")
        if choice == KEEP_THEIRS:
            continue
        match ask["do"]:
            case "add" if "source" in ask:
                row_edits.append(NewRow(kind, key, ask["values"], ask["source"], ask["seen"]))
            case "add":
                row_edits.append(NewRow(kind, key, ask["values"]))
            case "remove":
                row_edits.append(RemovedRow(kind, key, ask["seen"], choice))
            case "change":
                row_edits.append(ChangedRow(kind, key, _field_edits(ask, prefix, choices), ask["seen"], choice))
    return edits, row_edits


def _take_out(edited: Edited, kind: str) -> Ask:
    names = [name for name in edited.before if edited.is_proposed or name in edited.proposed]
    values = {name: _plain(fields.read(edited.stored, name)) for name in names}
    for name in names:
        fields.write(edited.stored, name, edited.before.pop(name))
    # A row that someone else removes may have to be brought back, so all of it is remembered.
    seen = {name: comparable(fields.read(edited.stored, name)) for name in (edited.fields if kind else names)}
    ask = Ask(do="change", kind=kind, key=edited.stored.key if kind else "", values=values, seen=seen)
    if edited.is_removed:
        ask["do"] = "remove"
    elif edited.is_new and edited.is_proposed:
        ask["do"] = "add"
        if edited.source:
            ask["source"] = edited.source
    return ask


def _plain(value: Any) -> Any:
    """As JSON will give it back."""
    return value if value is None or isinstance(value, int | list | dict) else comparable(value)


def _field_edits(ask: Ask, prefix: str, choices: Mapping[str, str]) -> Edits:
    return {
        name: FieldEdit(value, ask["seen"][name], choices.get(prefix + name, ""))
        for name, value in ask["values"].items()
        if choices.get(prefix + name) != KEEP_THEIRS
    }
