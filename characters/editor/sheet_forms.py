"""A whole sheet as a page holds it: the character's form, and one for each skill and item."""

from functools import cached_property

from django.core.exceptions import BadRequest, TooManyFieldsSent
from django.forms import BoundField
from django.http import QueryDict

from campaign.merging import Edits
from characters.access import CharacterAccess
from characters.editor import fields
from characters.editor.edits import ROW_MODELS, RowEdit
from characters.editor.forms import IN_A_LINE, CharacterForm, DeclaredForm, RowForm
from characters.editor.planning import ROW_KEY, PlannedSave
from characters.editor.saved_rows import SavedRow


class SheetForms:
    def __init__(self, found: CharacterAccess, data: QueryDict | None = None) -> None:
        self.found = found
        self.data = data
        self.character = CharacterForm(found, data)
        self.stored_rows = fields.stored_rows(found.character)
        self.sent_rows = {kind: self._sent(kind) for kind in self.stored_rows}

    @cached_property
    def saved_rows(self) -> dict[str, list[SavedRow]]:
        """By kind, those that were not sent. A whole page shows them after those that were."""
        rights = self.found.may_change
        return {
            kind: [SavedRow.of(rights, kind, row) for key, row in rows.items() if key not in self.sent_rows[kind]]
            for kind, rows in self.stored_rows.items()
        }

    def is_valid(self) -> bool:
        return not any(form.errors for form in self._forms())

    def edits(self) -> tuple[Edits, list[RowEdit]]:
        """All that could be read, as `save_sheet` takes it."""
        for form in self._forms():
            form.is_valid()
        row_edits = (form.row_edit() for rows in self.sent_rows.values() for form in rows.values())
        return self.character.edits(), [edit for edit in row_edits if edit]

    def try_out(self) -> PlannedSave:
        """What saving would come to. Each thing that stands in its way is put beside its box."""
        plan = PlannedSave(self.found, *self.edits())
        for form in self._forms():
            form.explain(plan)
        return plan

    def problems(self) -> list[BoundField]:
        return [field for form in self._forms() for field in form.problems()]

    def has_a_choice(self) -> bool:
        """Whether a clash has been settled on the page, which only a save completes."""
        return any(form.choice(name) for form in self._forms() for name in form.fields)

    def _forms(self) -> list[DeclaredForm]:
        return [self.character, *(form for rows in self.sent_rows.values() for form in rows.values())]

    def _sent(self, kind: str) -> dict[str, RowForm]:
        model = ROW_MODELS[kind]
        keys = dict.fromkeys(self.data.getlist(kind) if self.data else ())
        if len(keys) > 2 * model.MOST_ON_A_SHEET:
            raise TooManyFieldsSent
        if not all(map(ROW_KEY.fullmatch, keys)):
            raise BadRequest
        rows = {key: self.stored_rows[kind].get(key) or model(key=key) for key in keys}
        return {key: RowForm(self.found.may_change, kind, row, IN_A_LINE[kind], self.data) for key, row in rows.items()}
