"""A skill or item that nobody is typing in. Without this, even a sheet of eight rows opens too slowly."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from characters.editor.edits import ROW_MODELS
from characters.editor.fields import Rights
from characters.editor.row_forms import RowForm
from characters.models import Item, Skill


@dataclass(frozen=True)
class SavedRow:
    """All that its boxes depend on, for `cached_include`, which then needs its form only once."""

    rights: Rights
    kind: str
    columns: tuple[Any, ...]
    container: tuple[str, str] | None = None

    @classmethod
    def of(cls, rights: Rights, kind: str, stored: Skill | Item, item_names: Mapping[str, str]) -> "SavedRow":
        values = (getattr(stored, field.attname) for field in stored._meta.fields)
        columns = tuple(tuple(value) if isinstance(value, list) else value for value in values)
        key = getattr(stored, "inside", "")
        return cls(rights, kind, columns, (key, item_names[key]) if key in item_names else None)

    @property
    def form(self) -> RowForm:
        values = (list(value) if isinstance(value, tuple) else value for value in self.columns)
        model: Any = ROW_MODELS[self.kind]
        return RowForm(
            self.rights, self.kind, model(*values), item_names=dict([self.container] if self.container else [])
        )
