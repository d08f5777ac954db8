"""What someone asks of a sheet's skills, items and powers. `kind` is a key of `ROW_KINDS`, and `key` is the row's own.

`seen` is every column of the row as its author last saw it, each through `comparable`. `overrules` is the fingerprint
of what a clash over the whole row showed them, if they chose to replace that.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django import forms

from campaign.merging import Edits, comparable
from characters.models.declarations import declarations
from characters.models.library import ROW_KINDS

# A clash over a whole row is named as if it were this column.
WHOLE_ROW = "remove"


@dataclass(frozen=True)
class NewRow:
    """A row to add.

    Its author makes up the key, so that sending it twice adds it once. A column left out has its default.

    With a `source`, a reference as in `editor.taking`, it starts as the library has it, and `values` are what its
    author changed. If the library no longer offers that, it is as if they had typed all that was `seen`.
    """

    kind: str
    key: str
    values: Mapping[str, Any]
    source: str = ""
    seen: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ChangedRow:
    kind: str
    key: str
    edits: Edits
    seen: Mapping[str, str]
    overrules: str = ""


@dataclass(frozen=True)
class RemovedRow:
    kind: str
    key: str
    seen: Mapping[str, str]
    overrules: str = ""


RowEdit = NewRow | ChangedRow | RemovedRow


def row_prefix(kind: str, key: str) -> str:
    """A problem or a clash in a row is named by this, a dash and the column."""
    return f"{kind}-{key}"


def as_seen(edit: RowEdit) -> dict[str, Any]:
    """The row's values as its author saw them, fit for their boxes."""
    columns = declarations(ROW_KINDS[edit.kind])
    return {name: _from_comparable(columns[name].box, text) for name, text in edit.seen.items() if name in columns}


def _from_comparable(box: forms.Field, text: str) -> Any:
    if isinstance(box, forms.BooleanField):
        return text == comparable(True)
    if isinstance(box, forms.MultipleChoiceField):
        return text.split(", ") if text else []
    return text
