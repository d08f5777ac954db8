"""A skill or item that nobody is typing in. A sheet may have hundreds, and each needs its form only once."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from characters.access import CharacterAccess
from characters.editor.forms import RowForm
from characters.editor.merging import RowMerge, Values, comparable
from characters.models import Item, Skill


@dataclass(frozen=True)
class SavedRow:
    form_class: type[RowForm]
    is_open: bool
    columns: tuple[Any, ...]

    @classmethod
    def of(cls, form_class: type[RowForm], opened: CharacterAccess, stored: Skill | Item) -> "SavedRow":
        values = (getattr(stored, field.attname) for field in stored._meta.fields)
        columns = tuple(tuple(value) if isinstance(value, list) else value for value in values)
        return cls(form_class, form_class.is_open_to(opened), columns)

    @property
    def form(self) -> RowForm:
        model: Any = self.form_class.model
        return RowMerge(self.form_class(self.is_open, model(*self.columns))).form


def starting_values(form: type[RowForm], rows: Iterable[Skill | Item]) -> dict[str, Values]:
    return {
        form.prefix_for(row): {name: comparable(form.read_from(row, name)) for name in form.base_fields} for row in rows
    }
