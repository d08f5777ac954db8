"""A skill or item that nobody is typing in. Without this, even a sheet of eight rows opens too slowly."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from characters.editor.fields import Rights
from characters.editor.row_forms import RowForm
from characters.models.declarations import declarations
from characters.models.library import ROW_KINDS
from characters.models.rows import Row, frozen


@dataclass(frozen=True)
class SavedRow:
    """All that its boxes depend on, for `cached_include`, which then needs its form only once."""

    rights: Rights
    kind: str
    columns: tuple[Any, ...]
    container: tuple[str, str] | None = None

    @classmethod
    def of(cls, rights: Rights, kind: str, stored: Row, item_names: Mapping[str, str]) -> "SavedRow":
        columns = frozen(getattr(stored, name) for name in ("id", "key", *declarations(type(stored))))
        key = getattr(stored, "inside", "")
        return cls(rights, kind, columns, (key, item_names[key]) if key in item_names else None)

    @property
    def form(self) -> RowForm:
        model = ROW_KINDS[self.kind]
        row = model()
        for name, value in zip(("id", "key", *declarations(model)), self.columns, strict=True):
            # A list or a dict is thawed by the type of its default.
            setattr(row, name, type(getattr(row, name))(value) if isinstance(value, tuple) else value)
        return RowForm(self.rights, self.kind, row, item_names=dict([self.container] if self.container else []))
