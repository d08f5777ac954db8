"""The form for a character, and what it shares with those for its rows. Their boxes are declared on the models."""

import json
from collections.abc import Mapping
from copy import deepcopy
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.editing import EditForm, read_seen
from campaign.forms.fields import NumberField, TextField
from campaign.merging import Clash, comparable
from characters.access import CharacterAccess
from characters.editor import fields
from characters.editor.planning import PlannedSave
from characters.formulas.boxes import HOUSE_STAT

_STAT_IS_GONE = "A house stat that you changed has been renamed or deleted. Reload the page; your draft is kept."


def as_posted(box: forms.Field | None, text: str) -> list[str]:
    """What a browser sends for a box that holds this value, given through `comparable`."""
    if isinstance(box, forms.BooleanField):
        return ["on"] if text == comparable(True) else []
    if isinstance(box, forms.MultipleChoiceField):
        return text.split(", ") if text else []
    return [text]


class DeclaredForm(EditForm):
    use_required_attribute = False

    def add_box(self, name: str, box: forms.Field, *, may_change: bool) -> None:
        """Once sent, a box is as open as it was when the page was made. The operation judges the right."""
        self.fields[name] = deepcopy(box)
        self.fields[name].disabled = name not in self.seen_before if self.is_bound else not may_change

    @cached_property
    def seen_before(self) -> dict[str, str]:
        return read_seen(self.data.get(self.add_prefix("seen"), "")) or {}

    def catch_up(self, data: QueryDict) -> None:
        """Puts what is saved now into `data`, for each box that its author left alone. The others keep their past."""
        typed_in = self.errors.keys() | self.edits().keys()
        seen = dict(self.seen_before)
        for name, value in self.initial.items():
            if name in typed_in:
                continue
            seen[name] = comparable(value)
            if box := self.fields.get(name):
                data.setlist(self.add_prefix(name), as_posted(box, comparable(box.prepare_value(value))))
                data.pop(self._choice_name(name), None)
        data[self.add_prefix("seen")] = json.dumps(seen, ensure_ascii=False)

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

    def __init__(self, character_access: CharacterAccess, data: QueryDict | None = None) -> None:
        self.declared = fields.character_fields(character_access)
        self.placed = {"name", "encumbrance_factor", *character_access.character.ruleset.stat_names}
        self.placed |= {name for name in self.declared if name.startswith(HOUSE_STAT)}
        super().__init__(data, initial={name: fields.read(character_access.character, name) for name in self.declared})
        for name, declaration in self.declared.items():
            self.add_box(name, declaration.box, may_change=declaration.player in character_access.may_change)

    def clean(self) -> None:
        gone = (name for name in self.seen_before if name.startswith(HOUSE_STAT) and name not in self.fields)
        if any(name in self.data and self.data[name] != self.seen_before[name] for name in gone):
            # Not by add_error, which would take `seen` away, and with it every other edit.
            self.errors["seen"] = self.error_class([_STAT_IS_GONE])

    def particulars(self) -> dict[str, list[forms.BoundField]]:
        return self._unplaced(for_gms=False)

    def for_gms(self) -> dict[str, list[forms.BoundField]]:
        return self._unplaced(for_gms=True)

    def house_stats(self) -> list[forms.BoundField]:
        return [self[name] for name in self.declared if name.startswith(HOUSE_STAT)]

    def overrides(self) -> list[forms.BoundField]:
        return [self[name] for name in self.declared if name.startswith(fields.OVERRIDE)]

    def _unplaced(self, for_gms: bool) -> dict[str, list[forms.BoundField]]:
        """By how much room each box needs."""
        boxes: dict[str, list[forms.BoundField]] = {"wide": [], "numbers": [], "prose": []}
        for name, declaration in self.declared.items():
            if declaration.is_for_gms != for_gms or name in self.placed or name.startswith(fields.OVERRIDE):
                continue
            size = "numbers" if type(declaration.box) is NumberField else "wide"
            boxes["prose" if isinstance(declaration.box, TextField) else size].append(self[name])
        return boxes
