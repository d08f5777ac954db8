import unicodedata
from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.http import QueryDict

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.editing import EditForm
from campaign.forms.fields import LineField, TextField
from characters import access
from characters.journal.notes import saved_values
from characters.journal.sources import KINDS
from characters.models import Note
from characters.names import in_order

Audience = Note.Audience


class FilterForm(forms.Form):
    q = LineField(label="Search", required=False, widget=forms.SearchInput({"autocomplete": "off"}))
    kind = forms.ChoiceField(label="Show", required=False, choices=KINDS)
    character = forms.ChoiceField(label="About", required=False)
    before = forms.DateTimeField(required=False, error_messages={"invalid": "This address names no page."})

    def __init__(self, viewer: Viewer, data: QueryDict) -> None:
        super().__init__(data)
        _offer(self.fields["character"], [("", "Anyone"), *((pk, name) for pk, name, _ in _characters(viewer))])


class _Several(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"invalid_choice": "One of those you ticked is no longer there. Save again without it."}


class NoteForm(EditForm):
    """Writes a note in the journal. For a new note too, which has no saved values."""

    text = TextField(
        label="Note",
        required=True,
        widget=forms.Textarea({"rows": 10, "autofocus": True}),
        help_text="Markdown works: # heading, **bold**, *italic*, - list, > quote, [words](https://…) and tables.",
    )
    audience = forms.ChoiceField(label="Who can read it", choices=Audience.choices, widget=forms.RadioSelect)
    readers = _Several(label="Players who can read it", required=False)
    characters = _Several(label="Who it is about", required=False)
    pinned = forms.BooleanField(label="Pin it to the top of the journal", required=False)
    may_name = forms.CharField(widget=forms.HiddenInput, required=False)
    # For Delete, which must not take words that its presser has not seen.
    version_seen = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, viewer: Viewer, note: Note | None, data: QueryDict | None = None, about: Iterable[str] = ()
    ) -> None:
        super().__init__(None if data is None else data.copy(), initial=saved_values(viewer, note) if note else {})
        self.viewer = viewer
        self.note = note
        if note:
            self.fields["version_seen"].initial = note.version
        else:
            self.fields["audience"].initial = Audience.GMS if viewer.is_gm else Audience.EVERYONE
            self.fields["characters"].initial = list(about)
        if not viewer.is_gm:
            self.fields["audience"].help_text = "GMs can read every note."
        players = campaign_access.players(viewer.campaign).exclude(pk=viewer.member.pk)
        _offer(self.fields["readers"], [(str(each.pk), str(each)) for each in players])
        # One who retires while the note is being written can still be named in it.
        linked = {*self.initial.get("characters", ()), *self["characters"].value()}
        offered = [(pk, name) for pk, name, retired in _characters(viewer) if not retired or pk in linked]
        _offer(self.fields["characters"], offered)

    def clean_text(self) -> str:
        return unicodedata.normalize("NFC", self.cleaned_data["text"])

    def new_note(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("text", "audience", "readers", "characters", "pinned")}

    def allow_next_time(self, names: str) -> None:
        cast(QueryDict, self.data)["may_name"] = names


def _characters(viewer: Viewer) -> list[tuple[str, str, bool]]:
    """Each one's id and name, and whether they are retired. Players' characters come first, and the retired last."""
    rows = access.known(viewer).order_by().values_list("pk", "name", "retired", "is_npc")
    ordered = sorted(rows, key=lambda row: (row[2], row[3], in_order(row[1])))
    return [(str(pk), name, retired) for pk, name, retired, _ in ordered]


def _offer(field: forms.Field, choices: list[tuple[str, str]]) -> None:
    cast(forms.ChoiceField, field).choices = choices
