"""A whole sheet as someone has typed it: what it would come to, what is wrong with it, and saving it."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.core.exceptions import BadRequest, TooManyFieldsSent
from django.forms import BoundField
from django.http import QueryDict
from pydantic import TypeAdapter, ValidationError

from campaign.forms.fields import GameDateField, TextField
from characters import ledger
from characters.access import CharacterAccess
from characters.editor.character_forms import CHARACTER_FORMS
from characters.editor.forms import ROW_FORMS
from characters.editor.merging import Merge, RowMerge, Values, in_words, values_of
from characters.editor.saved_rows import SavedRow, starting_values
from characters.models import Change
from characters.sheet import Sheet
from rules.body.actions import Resize

CHARACTER = "character"
_STARTED = TypeAdapter(dict[str, Values])


class SheetEdit:
    def __init__(self, opened: CharacterAccess, data: QueryDict | None = None) -> None:
        self.opened, self.character, self.data = opened, opened.character, data
        self.saved_sheet = opened.sheet()
        self.stored_rows: dict[str, dict[str, Any]] = {
            "skill": {skill.key: skill for skill in self.character.skill_rows},
            "item": {item.key: item for item in self.character.item_rows},
        }
        self.started = None if data is None else _read_started(data)
        self.form = CHARACTER_FORMS[self.character.ruleset.characters](opened, self.character, data)
        self.main = Merge(self.form, None if self.started is None else self.started.get(CHARACTER, {}))
        self.rows = {kind: list(self._rows_of(kind)) for kind in self.form.row_kinds}
        if data is not None:
            self._apply()

    @property
    def merges(self) -> list[Merge]:
        return [self.main, *self._all_rows]

    @cached_property
    def saved_rows(self) -> dict[str, list[SavedRow]]:
        """They stand in for `rows` until something is typed."""
        return {
            kind: [SavedRow.of(ROW_FORMS[kind], self.opened, row) for row in self.stored_rows[kind].values()]
            for kind in (self.rows if self.data is None else ())
        }

    @cached_property
    def sheet(self) -> Sheet:
        """With every change that could be read. A field that could not keeps its saved value."""
        if not self.is_changed:
            return self.saved_sheet
        return self.opened.sheet(self._kept("skill"), self._kept("item"))

    @cached_property
    def problems(self) -> list[BoundField]:
        return [merge.form[name] for merge in self.merges for name in merge.form.errors]

    @property
    def is_changed(self) -> bool:
        rows_changed = any(row.is_stored if row.dropped else row.changes for row in self._all_rows)
        return bool(self.main.changes or rows_changed or self.problems)

    @property
    def starting_values(self) -> str:
        """For the form to send back. Once a save has been told of a conflict, the next one overrules it."""
        values = {CHARACTER: {**self.main.started, **self.main.conflicts}}
        for kind in self.saved_rows:
            if ROW_FORMS[kind].is_open_to(self.opened):
                values |= starting_values(ROW_FORMS[kind], self.stored_rows[kind].values())
        for row in self._all_rows:
            if row.started and (row.is_stored or (row.vanished and row.dropped)):
                values[str(row.form.prefix)] = {**row.started, **row.conflicts}
        return json.dumps(values, ensure_ascii=False)

    def save(self) -> None:
        if "name" in self.main.changes and not self.character.in_plain_sight:
            self.character.campaign.keep_secret(self.main.changes["name"][0])
        if self.main.columns:
            self.character.save(update_fields=self.main.columns)
        for row in self._all_rows:
            if not row.dropped and row.changes:
                row.form.stored.save()
        Change.log(*self._log())
        for row in self._all_rows:
            if row.dropped and row.is_stored:
                row.form.stored.delete()
        if resize := self.form.resizing(self.saved_sheet, self.sheet):
            self._scale_wounds(resize)

    def _scale_wounds(self, resize: Resize) -> None:
        """Undoing the step puts the abilities back with the wounds, so that the two stay in proportion."""
        with ledger.step(self.opened.viewer, resize.do) as draft:
            draft.act(self.character, resize)
            for name, (before, after) in self.main.changes.items():
                if name in self.character.stats:
                    draft.of(self.character).edits.append({"what": f"stats.{name}", "before": before, "after": after})
                elif name == "height":
                    draft.of(self.character).edits.append({"what": name, "before": str(before), "after": str(after)})

    @property
    def _all_rows(self) -> list[RowMerge]:
        return [row for rows in self.rows.values() for row in rows]

    def _rows_of(self, kind: str) -> Iterator[RowMerge]:
        form_class, stored = ROW_FORMS[kind], self.stored_rows[kind]
        if self.data is None or self.started is None:
            return
        keys = dict.fromkeys(self.data.getlist(kind))
        if len(keys) > 2 * form_class.limit:
            raise TooManyFieldsSent
        for key in keys:
            if not re.fullmatch("[0-9a-f]{12}", key):
                raise BadRequest
            blank = form_class.model(character=self.character, key=key)
            started = self.started.get(f"{kind}-{key}")
            form = form_class(form_class.is_open_to(self.opened), stored.get(key, blank), self.data)
            yield RowMerge(form, started or values_of(form), was_on_the_page=started is not None)

    def _apply(self) -> None:
        for merge in self.merges:
            merge.apply()
        self.form.check_limits(set(self.main.changes))
        for kind, rows in self.rows.items():
            added = [row for row in rows if not (row.is_stored or row.dropped)]
            limit = ROW_FORMS[kind].limit
            if added and len(self._kept(kind)) > limit:
                added[-1].form.add_error("name", f"The limit is {limit} {kind}s on a character.")

    def _kept(self, kind: str) -> list[Any]:
        """Rows that someone else added after the page was made are among them."""
        rows = dict(self.stored_rows[kind])
        for row in self.rows.get(kind, []):
            rows[row.form.stored.key] = None if row.dropped else row.form.stored
        return [row for row in rows.values() if row is not None]

    def _log(self) -> Iterator[Change]:
        def change(what: str, before: Any, after: Any, **flags: bool) -> Change:
            by = self.opened.viewer.person
            return Change.of(self.character, by, what, before=in_words(before), after=in_words(after), **flags)

        for name, (before, after) in self.main.changes.items():
            field = self.form.fields[name]
            is_prose = isinstance(field, TextField)
            if isinstance(field, GameDateField):
                before, after = field.prepare_value(before), field.prepare_value(after)
            yield change(str(self.form[name].label), before, after, is_prose=is_prose, secret=name in self.form.FOR_GMS)
        for row in self._all_rows:
            form = row.form
            if row.dropped and row.is_stored:
                yield change(f"Removed {form.stored.name}", form.summary(), "")
            elif not (row.dropped or row.is_stored):
                yield change(f"Added {form.stored.name}", "", form.summary())
            else:
                for name, (before, after) in row.changes.items():
                    yield change(f"{form.stored.name}: {str(form[name].label).lower()}", before, after)


def _read_started(data: QueryDict) -> dict[str, Values]:
    try:
        return _STARTED.validate_json(data.get("started") or "")
    except ValidationError as error:
        raise BadRequest from error
