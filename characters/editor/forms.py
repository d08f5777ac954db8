"""The forms for a character and for one of its rows. Their boxes come from the declarations on the models."""

import json
from collections.abc import Iterable, Mapping
from copy import deepcopy
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.editing import KEEP_THEIRS, EditForm, read_seen
from campaign.forms.fields import NumberField, TextField
from campaign.merging import Clash, comparable
from characters.access import CharacterAccess
from characters.editor import fields
from characters.editor.edits import WHOLE_ROW, ChangedRow, NewRow, RemovedRow, RowEdit, row_prefix
from characters.editor.planning import PlannedSave
from characters.models import Item, Skill

# The columns that a row shows on the sheet. The others are on its own page.
IN_A_LINE = {
    "skill": ("name", "kind", "level"),
    "item": ("name", "weight", "quantity", "encumbrance_factor", "maneuver_factor", "carried"),
}


class DeclaredForm(EditForm):
    use_required_attribute = False

    def add_box(self, name: str, box: forms.Field, *, may_change: bool) -> None:
        """Once sent, a box is as open as it was when the page was made. The operation judges the right."""
        self.fields[name] = deepcopy(box)
        self.fields[name].disabled = name not in self.seen_before if self.is_bound else not may_change

    @cached_property
    def seen_before(self) -> dict[str, str]:
        return read_seen(self.data.get(self.add_prefix("seen"), "")) or {}

    def explain(self, plan: PlannedSave) -> None:
        """Puts each of the plan's problems and clashes beside its box."""
        self.clashes = self._own(plan.clashes)
        for name, problem in self._own(plan.problems).items():
            if name not in self.errors:
                self.add_error(name, str(problem))

    def show_clash(self, clash: Clash) -> None:
        super().show_clash(Clash(self._own(clash.saved)))

    def problems(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name in self.errors or name in self.clashes]

    def _own(self, by_full_name: Mapping[str, Any]) -> dict[str, Any]:
        full_names = {name: self.add_prefix(name) for name in self.fields}
        return {name: by_full_name[full_name] for name, full_name in full_names.items() if full_name in by_full_name}


class CharacterForm(DeclaredForm):
    """A field that the sheet's template does not place by name is shown among the particulars, or those for GMs."""

    def __init__(self, found: CharacterAccess, data: QueryDict | None = None) -> None:
        self.declared = fields.character_fields(found)
        self.placed = {"name", "encumbrance_factor", *found.character.ruleset.stat_names}
        super().__init__(data, initial={name: fields.read(found.character, name) for name in self.declared})
        for name, declaration in self.declared.items():
            self.add_box(name, declaration.box, may_change=declaration.player in found.may_change)

    def particulars(self) -> dict[str, list[forms.BoundField]]:
        return self._unplaced(for_gms=False)

    def for_gms(self) -> dict[str, list[forms.BoundField]]:
        return self._unplaced(for_gms=True)

    def overrides(self) -> list[forms.BoundField]:
        return [self[name] for name in self.declared if name.startswith(fields.OVERRIDE)]

    def _unplaced(self, for_gms: bool) -> dict[str, list[forms.BoundField]]:
        """By how much room each box needs."""
        boxes: dict[str, list[forms.BoundField]] = {"wide": [], "numbers": [], "prose": []}
        for name, declaration in self.declared.items():
            if declaration.is_for_gms != for_gms or name in self.placed or name.startswith(fields.OVERRIDE):
                continue
            size = {TextField: "prose", NumberField: "numbers"}.get(type(declaration.box), "wide")
            boxes[size].append(self[name])
        return boxes


class RowForm(DeclaredForm):
    """It has boxes for the `shown` columns, and remembers all of them. A new row remembers no name."""

    remove = forms.BooleanField(required=False)

    def __init__(
        self,
        rights: fields.Rights,
        kind: str,
        stored: Skill | Item,
        shown: Iterable[str],
        data: QueryDict | None = None,
    ) -> None:
        self.row_kind = kind
        self.stored = stored
        self.declared = fields.row_fields(rights, kind)
        self.shown = list(shown)
        initial = {name: getattr(stored, name) for name in self.declared}
        super().__init__(data, initial=initial, prefix=row_prefix(kind, stored.key))
        self.is_open = self.is_bound or stored.PLAYER in rights
        for name in self.shown:
            declaration = self.declared[name]
            self.add_box(name, declaration.box, may_change=self.is_open and declaration.player in rights)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name != "seen":
            return super().get_initial_for_field(field, field_name)
        return json.dumps({name: comparable(value) for name, value in self.initial.items()}, ensure_ascii=False)

    def cells(self) -> list[forms.BoundField]:
        return [self[name] for name in (*self.shown, *([WHOLE_ROW] if self.is_open else []))]

    @property
    def title(self) -> str:
        return self.seen_before.get("name") or self.stored.name

    def clash_label(self, name: str) -> str:
        return self.title if name == WHOLE_ROW else f"{self.title}: {super().clash_label(name).lower()}"

    def clean(self) -> None:
        """A row that is struck off, or that was added and left blank, need not be right."""
        is_given_up = self.choice(WHOLE_ROW) == KEEP_THEIRS
        self.is_dropped = bool(self.cleaned_data.get("remove")) or is_given_up or self._is_blank()
        if self.is_dropped:
            for name in self.shown:
                self.errors.pop(name, None)

    def row_edit(self) -> RowEdit | None:
        """What this person asks of the row, if anything. Call it once the form has been checked."""
        key = self.stored.key
        seen = self.seen_before
        choice = self.choice(WHOLE_ROW)
        if self.is_dropped:
            is_removed = seen.get("name") and choice != KEEP_THEIRS
            return RemovedRow(self.row_kind, key, seen, choice) if is_removed else None
        edits = self.edits()
        if not edits:
            return None
        # A new row is stored already if the reply to its save was lost, and then it may clash like any other.
        if seen.get("name") or self.stored.pk:
            return ChangedRow(self.row_kind, key, edits, seen, choice)
        return NewRow(self.row_kind, key, {name: edit.value for name, edit in edits.items()})

    def _is_blank(self) -> bool:
        has_a_name = self.seen_before.get("name") or self.data.get(self.add_prefix("name"), "").strip()
        return not (has_a_name or self.edits() or self.errors.keys() - {"name"})
