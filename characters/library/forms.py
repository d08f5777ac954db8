"""An entry's form, which has the boxes that its row has in the editor, and those that fill the library and stash."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Viewer
from campaign.forms.fields import MaskedLineField, TextField
from campaign.merging import Clash
from characters.access import CharacterAccess
from characters.editor.edits import RowEdit
from characters.editor.forms import DeclaredForm
from characters.editor.row_forms import USE, grouped
from characters.editor.sheet_forms import RowForms
from characters.library import saving
from characters.library.kits import editable_values
from characters.models import LibraryEntry
from characters.models.declarations import Player
from characters.models.library import ROW_KINDS, Kind, columns_of, row_from

EVERY_RIGHT = frozenset(Player)
_OPEN = "Open to players"


class EntryForm(DeclaredForm):
    """A kit's has `rows` too."""

    open_to_players = forms.BooleanField(required=False, label=_OPEN)

    def __init__(self, viewer: Viewer, entry: LibraryEntry, data: QueryDict | None) -> None:
        super().__init__(data, initial=editable_values(entry))
        self.entry = entry
        self.columns = [name for name in columns_of(entry.kind) if name not in ("inside", "carried")]
        for name in self.columns:
            self.add_box(name, columns_of(entry.kind)[name].box, may_change=True)
        self.fields["name"].widget.attrs["autofocus"] = not entry.name
        self.rows = None
        if entry.kind == Kind.KIT:
            self.fields["counters"] = TextField(
                widget=forms.TextInput, label="Counters that come with it", help_text="Such as Silver 20, Arrows 12."
            )
            stored: dict[str, dict[str, Any]] = {kind: {} for kind in ROW_KINDS}
            for kind, line in entry.lines():
                # Any id will do, to say that it is stored.
                stored[kind][line["key"]] = row_from(kind, line, id=1)
            self.rows = RowForms(viewer, EVERY_RIGHT, stored, data)

    def groups(self) -> dict[str, list[forms.BoundField]]:
        groups = grouped(self[name] for name in self.columns if name != "name")
        return {"": groups[""], "What it does": groups[USE]} if self.entry.kind == Kind.EFFECT else groups

    def clean(self) -> None:
        if not self.rows:
            return
        if any(row.errors for row in self.rows.typed_rows()):
            self.add_error(None, "One of the lines below needs mending.")
        if any(map(self.rows.pasted, ROW_KINDS)):
            self.add_error(None, "A list is still in its box. Add it or clear it, and save again.")
        picked = [kit.counters_in_words for kit in self.rows.kits()]
        self.cleaned_data["counters"] = ", ".join(filter(None, (self.cleaned_data.get("counters"), *picked)))

    def row_edits(self) -> list[RowEdit]:
        return self.rows.row_edits() if self.rows else []

    def show_clash(self, clash: Clash) -> None:
        super().show_clash(clash)
        for row in self.rows.typed_rows() if self.rows else ():
            row.show_clash(clash)


class SaveForm(forms.Form):
    rows = forms.MultipleChoiceField(required=False, label="As entries", widget=forms.CheckboxSelectMultiple)
    name = MaskedLineField(required=False, label="All the gear as a kit, named")
    open_to_players = forms.BooleanField(required=False, label=_OPEN)

    def __init__(self, character_access: CharacterAccess, data: QueryDict | None) -> None:
        character = character_access.character
        super().__init__(data, initial={"open_to_players": not character.is_npc})
        box: Any = self.fields["rows"]
        box.choices = [
            (key, each.label) for key, each in saving.offered(character).items() if data or not each.is_known
        ]
        if not box.choices:
            box.widget = forms.MultipleHiddenInput()
