"""The form for one skill, item or power: a short line, and rarer boxes that the page fetches when the row is opened."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.editing import KEEP_THEIRS
from campaign.merging import comparable
from characters.editor import fields
from characters.editor.edits import WHOLE_ROW, ChangedRow, NewRow, RemovedRow, RowEdit, row_prefix
from characters.editor.forms import DeclaredForm, as_posted
from characters.editor.gists import gist
from characters.editor.planning import PlannedSave
from characters.editor.skill_kinds import suggested_kind
from characters.editor.taking import Taken
from characters.editor.weapon_types import suggested_type
from characters.models import Item, Power, Skill
from characters.models.library import ROW_KINDS

IN_A_LINE = {"skill": ("name", "kind", "level"), "item": ("name", "weight", "quantity"), "power": ("name", "level")}
# Few skills and items have any of these, so they are folded away until they are asked for.
USE = "Cost, healing and effect"
# A rarer column that is in none of these stands before them.
GROUPS = {
    "Its roll": ("chance", "damage", "damage_type", "penetration", "limbs"),
    "As armour": ("worn", "protection", "covers"),
    USE: ("cost", "paid_with", "reach", "avoidance", "healing", "effect", "lasts", "lasts_unit", "effect_name"),
}


def grouped(boxes: Iterable[forms.BoundField]) -> dict[str, list[forms.BoundField]]:
    left = {box.name: box for box in boxes}
    groups = {title: [left.pop(name) for name in names if name in left] for title, names in GROUPS.items()}
    return {title: members for title, members in {"": list(left.values()), **groups}.items() if members}


class RowForm(DeclaredForm):
    """The form of one skill, item or power.

    It remembers every column, whether or not it has their boxes. A new row remembers no name.

    `item_names` holds the sheet's items by key, to name a container with.
    """

    remove = forms.BooleanField(required=False)

    def __init__(
        self,
        rights: fields.Rights,
        kind: str,
        stored: Skill | Item | Power,
        data: QueryDict | None = None,
        item_names: Mapping[str, str] | None = None,
        is_opened: bool = False,
    ) -> None:
        self.row_kind = kind
        self.stored = self.planned = stored
        self.unpaid = ""
        self.item_names = item_names or {}
        self.declared = fields.row_fields(rights, kind)
        initial = {name: getattr(stored, name) for name in self.declared}
        super().__init__(data, initial=initial, prefix=row_prefix(kind, stored.key))
        self.has_rarer_boxes = is_opened or self.add_prefix("rarer") in self.data
        self.shown = list(self.declared if self.has_rarer_boxes else IN_A_LINE[kind])
        for name in self.shown:
            self.add_box(name, self.declared[name].box, may_change=self.declared[name].player in rights)
        if "kind" in self.fields and not stored.pk:
            self._ask_for_the_kind()
        if "inside" in self.fields:
            self._offer_containers()

    @classmethod
    def opened(cls, rights: fields.Rights, kind: str, key: str, seen: Mapping[str, str], name: str) -> "RowForm":
        """With its rarer boxes as they were when its line was seen, so that a change since then still clashes."""
        guessed = suggested_type(name.strip()) if kind == "item" and not seen.get("name") else {}
        return cls._filled(rights, kind, key, seen, {**seen, **guessed, "rarer": "yes"})

    @classmethod
    def from_a_list(cls, rights: fields.Rights, kind: str, entry: Mapping[str, Any]) -> "RowForm":
        blank = cls(rights, kind, ROW_KINDS[kind]())
        seen = blank.comparables()
        values = seen | {name: comparable(value) for name, value in entry.items() if name in seen}
        if "damage" in entry and "damage_type" not in entry:
            values |= suggested_type(entry["name"])
        if entry.keys() - IN_A_LINE[kind]:
            values["rarer"] = "yes"
        if kind == "skill" and "kind" not in entry:
            values["kind"] = values["suggested"] = suggested_kind(entry["name"])
        form = cls._filled(rights, kind, blank.stored.key, seen, values)
        form.is_valid()
        return form

    @classmethod
    def from_the_library(cls, rights: fields.Rights, taken: Taken) -> "RowForm":
        """It has seen the library's values, so only what is typed over them counts as its author's."""
        row = taken.row()
        seen = cls(rights, taken.kind, row).comparables() | ({"kind": row.kind} if taken.kind == "skill" else {})
        values = {**seen, **{name: comparable(each) for name, each in taken.typed.items()}, "source": taken.reference}
        if taken.typed.keys() - IN_A_LINE[taken.kind]:
            values["rarer"] = "yes"
        form = cls._filled(rights, taken.kind, row.key, seen, values)
        form.planned = row
        form.is_valid()
        return form

    @classmethod
    def _filled(
        cls, rights: fields.Rights, kind: str, key: str, seen: Mapping[str, str], values: Mapping[str, str]
    ) -> "RowForm":
        boxes = {name: each.box for name, each in fields.row_fields(rights, kind).items()}
        data = QueryDict(mutable=True)
        for name, text in {**values, "seen": json.dumps(seen, ensure_ascii=False)}.items():
            data.setlist(f"{row_prefix(kind, key)}-{name}", as_posted(boxes.get(name), text))
        return cls(rights, kind, ROW_KINDS[kind](key=key), data)

    def _ask_for_the_kind(self) -> None:
        """Figures follow from a skill's kind, so a new one has none until it is chosen."""
        box: Any = self.fields["kind"]
        box.choices = [("", "Choose…"), *box.choices]
        box.error_messages["required"] = "Choose its kind."
        self.initial["kind"] = ""

    def _offer_containers(self) -> None:
        """The page adds the other items, since only it knows those that are not saved yet."""
        key = self["inside"].value()
        chosen = [(key, self.item_names.get(key, "Another item"))] if key else []
        self.fields["inside"].widget = forms.Select({"data-containers": True}, [("", "Nothing"), *chosen])

    def comparables(self) -> dict[str, str]:
        return {name: comparable(value) for name, value in self.initial.items()}

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name != "seen":
            return super().get_initial_for_field(field, field_name)
        return json.dumps(self.comparables(), ensure_ascii=False)

    def line(self) -> list[forms.BoundField]:
        return [self[name] for name in IN_A_LINE[self.row_kind]]

    def rarer_groups(self) -> dict[str, list[forms.BoundField]]:
        return grouped(self[name] for name in self.shown if name not in IN_A_LINE[self.row_kind])

    @property
    def folded_group(self) -> str:
        is_in_use = any(self[name].value() for name in GROUPS[USE] if not self.fields[name].required)
        return "" if is_in_use or self.row_kind == "power" else USE

    @property
    def title(self) -> str:
        return str(self["name"].value() or self.seen_before.get("name", ""))

    @property
    def suggestion(self) -> str:
        """The kind that was filled in from a skill's name, for as long as it stands."""
        suggested = self.data.get(self.add_prefix("suggested"), "")
        return suggested if suggested == self.data.get(self.add_prefix("kind")) else ""

    @property
    def source(self) -> str:
        """What it was picked from in the library, until it is saved."""
        return "" if self.stored.pk else str(self.data.get(self.add_prefix("source"), ""))

    @property
    def gist(self) -> str:
        return gist(self.planned, self.item_names)

    def explain(self, plan: PlannedSave) -> None:
        super().explain(plan)
        self.planned = plan.kept_rows[self.row_kind].get(self.stored.key, self.stored)
        self.unpaid = next((row.unpaid for row in plan.rows if row.prefix == self.prefix), "")

    def _in_words(self, name: str, value: Any) -> str:
        return super()._in_words(name, self.item_names.get(value, value) if name == "inside" else value)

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
        if self.source:
            packed = {"inside": seen["inside"]} if seen.get("inside") else {}
            values = packed | {name: edit.value for name, edit in edits.items()}
            return NewRow(self.row_kind, key, values, self.source, seen)
        if not edits:
            return None
        # A new row is stored already if the reply to its save was lost, and then it may clash like any other.
        if seen.get("name") or self.stored.pk:
            return ChangedRow(self.row_kind, key, edits, seen, choice)
        return NewRow(self.row_kind, key, {name: edit.value for name, edit in edits.items()})

    def _is_blank(self) -> bool:
        return not (self.title.strip() or self.edits() or self.errors.keys() - {"name", "kind"})
