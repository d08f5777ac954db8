"""A skill or item that nobody is typing in. Without this, even a sheet of eight rows opens too slowly."""

from dataclasses import dataclass
from typing import Any

from characters.editor.edits import ROW_MODELS
from characters.editor.fields import Rights
from characters.editor.forms import IN_A_LINE, RowForm
from characters.models import Item, Skill


@dataclass(frozen=True)
class SavedRow:
    """All that its boxes depend on, for `cached_include`, which then needs its form only once."""

    rights: Rights
    kind: str
    columns: tuple[Any, ...]

    @classmethod
    def of(cls, rights: Rights, kind: str, stored: Skill | Item) -> "SavedRow":
        values = (getattr(stored, field.attname) for field in stored._meta.fields)
        return cls(rights, kind, tuple(tuple(value) if isinstance(value, list) else value for value in values))

    @property
    def form(self) -> RowForm:
        values = (list(value) if isinstance(value, tuple) else value for value in self.columns)
        model: Any = ROW_MODELS[self.kind]
        return RowForm(self.rights, self.kind, model(*values), IN_A_LINE[self.kind])
