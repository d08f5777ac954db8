"""A whole sheet as a page holds it: the character's form, and one for each skill and item."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import BadRequest, TooManyFieldsSent
from django.forms import BoundField
from django.http import QueryDict

from campaign.access import Viewer
from campaign.merging import Edits, fingerprint
from characters.access import CharacterAccess
from characters.editor import fields
from characters.editor.edits import ChangedRow, RowEdit
from characters.editor.forms import CharacterForm, DeclaredForm
from characters.editor.planning import PlannedSave
from characters.editor.row_forms import RowForm
from characters.editor.saved_rows import SavedRow
from characters.editor.taking import kits_with_counters
from characters.models import LibraryEntry
from characters.models.library import ROW_KINDS
from characters.models.rows import ROW_KEY
from rules import limits

# static/js/rows.js copies the blank row, and gives each copy a key of its own.
BLANK_KEY = "0" * 12


@dataclass(frozen=True)
class Listing:
    """One kind of row on a whole page. Each is either `typed` in or as it was `saved`."""

    kind: str
    rows: list[dict[str, RowForm | SavedRow]]
    blank: SavedRow
    pasted: str


class RowForms:
    """The rows of a sheet or of a kit. `stored_rows` has them by kind and then by key."""

    def __init__(
        self,
        viewer: Viewer,
        rights: fields.Rights,
        stored_rows: dict[str, dict[str, Any]],
        data: QueryDict | None = None,
        opened_rows: Container[str] = (),
    ) -> None:
        self.viewer = viewer
        self.rights = rights
        self.stored_rows = stored_rows
        self.data = data
        self.opened_rows = opened_rows
        self.item_names = self._item_names()
        self.sent_rows = {kind: self._sent(kind) for kind in self.stored_rows}
        # Taken now, since trying out a save changes the rows in memory.
        self.saved_rows = {
            kind: {key: SavedRow.of(rights, kind, row, self.item_names) for key, row in rows.items()}
            for kind, rows in self.stored_rows.items()
        }

    def listings(self) -> dict[str, Listing]:
        return {kind: self._listing(kind) for kind in self.stored_rows}

    def typed_rows(self) -> list[RowForm]:
        return [form for rows in self.sent_rows.values() for form in rows.values()]

    def pasted(self, kind: str) -> str:
        """A list that is still in its box. The page adds its rows before it saves."""
        return self.data.get(f"{kind}-list", "").strip() if self.data else ""

    def row_edits(self) -> list[RowEdit]:
        """All that could be read."""
        for form in self.typed_rows():
            form.is_valid()
        return [edit for form in self.typed_rows() if (edit := form.row_edit())]

    @property
    def kit_ids(self) -> list[str]:
        """Of the kits that were picked, and whose counters are to be added on saving."""
        return self.data.getlist("counters-of")[: limits.KIT_LINES] if self.data else []

    def kits(self) -> list[LibraryEntry]:
        return kits_with_counters(self.viewer, self.kit_ids)

    def _item_names(self) -> dict[str, str]:
        names = {key: item.name for key, item in self.stored_rows["item"].items()}
        if self.data:
            names |= {key: self.data.get(f"item-{key}-name", "") for key in self.data.getlist("item")}
        return names

    def _listing(self, kind: str) -> Listing:
        rights = self.rights
        rows: dict[str, dict[str, RowForm | SavedRow]] = {
            key: {"saved": saved} for key, saved in self.saved_rows[kind].items()
        }
        for key, row in self.stored_rows[kind].items():
            if key in self.opened_rows:
                rows[key] = {"typed": RowForm(rights, kind, row, item_names=self.item_names, is_opened=True)}
        rows |= {key: {"typed": form} for key, form in self.sent_rows[kind].items()}
        blank = SavedRow.of(rights, kind, ROW_KINDS[kind](key=BLANK_KEY), {})
        return Listing(kind, list(rows.values()), blank, self.pasted(kind))

    def _sent(self, kind: str) -> dict[str, RowForm]:
        model = ROW_KINDS[kind]
        keys = dict.fromkeys(self.data.getlist(kind) if self.data else ())
        if len(keys) > 2 * model.MOST_ON_A_SHEET:
            raise TooManyFieldsSent
        if not all(map(ROW_KEY.fullmatch, keys)):
            raise BadRequest
        rows = {key: self.stored_rows[kind].get(key) or model(key=key) for key in keys}
        return {key: RowForm(self.rights, kind, row, self.data, self.item_names) for key, row in rows.items()}


class SheetForms(RowForms):
    """A page sends only the rows that were touched. `stamp` stands for all that was saved when this was made."""

    def __init__(
        self, character_access: CharacterAccess, data: QueryDict | None = None, opened_rows: Container[str] = ()
    ) -> None:
        self.character_access = character_access
        self.character = CharacterForm(character_access, data)
        stored_rows = fields.stored_rows(character_access.character)
        super().__init__(character_access.viewer, character_access.may_change, stored_rows, data, opened_rows)
        columns = [row.columns for rows in self.saved_rows.values() for row in rows.values()]
        self.stamp = fingerprint(repr((self.character.initial, columns)))

    @classmethod
    def from_a_draft(cls, character_access: CharacterAccess, boxes: str) -> "SheetForms":
        """What was typed stays, with what was seen there. Everything else is as it is saved now."""
        left = cls(character_access, QueryDict(boxes))
        data = QueryDict(boxes, mutable=True)
        data["stamp"] = left.stamp
        left.character.catch_up(data)
        for kind, rows in left.sent_rows.items():
            kept = []
            for key, form in rows.items():
                is_valid = form.is_valid()
                edit = form.row_edit()
                if edit or not is_valid:
                    kept.append(key)
                if isinstance(edit, ChangedRow) and form.stored.pk:
                    form.catch_up(data)
            data.setlist(kind, kept)
        return cls(character_access, data)

    @property
    def first_stamp(self) -> str:
        return self.data.get("stamp", self.stamp) if self.data else self.stamp

    @property
    def is_behind(self) -> bool:
        return self.first_stamp != self.stamp

    def is_valid(self) -> bool:
        return not any(form.errors for form in self._forms())

    def edits(self) -> tuple[Edits, list[RowEdit]]:
        """All that could be read, as `save_sheet` takes it."""
        self.character.is_valid()
        return self.character.edits(), self.row_edits()

    def try_out(self) -> PlannedSave:
        """What saving would come to. Each thing that stands in its way is put beside its box."""
        plan = PlannedSave(self.character_access, *self.edits())
        for form in self._forms():
            form.explain(plan)
        return plan

    def problems(self) -> list[BoundField]:
        return [field for form in self._forms() for field in form.problems()]

    def has_loose_ends(self) -> bool:
        """Whether a list or a kit's counters wait, or a clash has been settled, which only a save completes."""
        has_a_choice = any(form.choice(name) for form in self._forms() for name in form.fields)
        return has_a_choice or bool(self.kit_ids) or any(map(self.pasted, self.stored_rows))

    def _forms(self) -> list[DeclaredForm]:
        return [self.character, *self.typed_rows()]
