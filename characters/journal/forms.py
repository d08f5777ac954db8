import unicodedata
from typing import Any, cast

from django import forms
from django.db.models import Q

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.fields import LineField, TextField, offer
from campaign.models import Role
from characters import access
from characters.journal.sources import KINDS
from characters.masks import hidden_names_in
from characters.models import Note

Audience = Note.Audience


class FilterForm(forms.Form):
    q = LineField(label="Search", required=False, widget=forms.SearchInput({"autocomplete": "off"}))
    kind = forms.ChoiceField(label="Show", required=False, choices=KINDS)
    character = forms.ChoiceField(label="About", required=False)
    before = forms.DateTimeField(required=False, error_messages={"invalid": "This address names no page."})

    def __init__(self, viewer: Viewer, data: Any) -> None:
        super().__init__(data)
        known = access.known(viewer).order_by("retired", "is_npc", "name").values_list("pk", "name")
        cast(forms.ChoiceField, self.fields["character"]).choices = [("", "Anyone"), *known]


class _Several(forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"invalid_choice": "One of those you ticked is no longer there. Save again without it."}


class NoteForm(forms.Form):
    """`version` is that of the note when the form was opened, and 0 for a new one."""

    text = TextField(
        label="Note",
        required=True,
        widget=forms.Textarea({"rows": 10, "autofocus": True}),
        help_text="Markdown works: # heading, **bold**, *italic*, - list, > quote, [words](https://…) and tables.",
    )
    audience = forms.ChoiceField(label="Who can read it", choices=Audience.choices, widget=forms.RadioSelect)
    readers = _Several(None, label="Players who can read it", required=False)
    characters = _Several(None, label="Who it is about", required=False)
    pinned = forms.BooleanField(label="Pin it to the top of the journal", required=False)
    version = forms.IntegerField(widget=forms.HiddenInput, min_value=0)
    may_name = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, viewer: Viewer, note: Note | None, data: Any = None, **initial: Any) -> None:
        self.viewer, self.note = viewer, note
        self.rival: Note | None = None
        self.linked = list(access.known(viewer).filter(mentions=note)) if note else []
        super().__init__(data and data.copy(), initial=self._as_saved(note) if note else self._blank() | initial)
        offer(self.fields["readers"], campaign_access.players(viewer.campaign).exclude(pk=viewer.member.pk))
        in_play = Q(retired=False) | Q(pk__in=[each.pk for each in (*self.linked, *initial.get("characters", ()))])
        # One who retires while the note is being written can still be named in it.
        choices = access.known(viewer) if self.is_bound else access.known(viewer).filter(in_play)
        offer(self.fields["characters"], choices.order_by("retired", "is_npc", "name").only("name", "campaign"))
        if note:
            del self.fields["pinned"]
        elif not viewer.is_gm:
            cast(forms.ChoiceField, self.fields["audience"]).help_text = "GMs can read every note."

    def _blank(self) -> dict[str, Any]:
        return {"version": 0, "audience": Audience.GMS if self.viewer.is_gm else Audience.EVERYONE}

    def _as_saved(self, note: Note) -> dict[str, Any]:
        readers = list(note.readers.filter(role=Role.PLAYER).exclude(pk=self.viewer.member.pk))
        values = {name: getattr(note, name) for name in ("text", "audience", "version")}
        return {**values, "readers": readers, "characters": self.linked}

    def clean_text(self) -> str:
        return unicodedata.normalize("NFC", self.cleaned_data["text"])

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        if data["audience"] != Audience.CHOSEN:
            data["readers"] = []
        elif not data["readers"]:
            self.add_error("readers", "Tick at least one player, or choose “GMs only”.")
            return
        if not self.changes_nothing():
            self._check_for_a_rival(data["version"])
            self._check_for_hidden_names(data["text"], data["audience"])

    def changes_nothing(self) -> bool:
        """True also of a form that was sent twice."""
        data, saved = self.cleaned_data, self.initial
        return (
            self.note is not None
            and all(data[name] == saved[name] for name in ("text", "audience"))
            and all(set(data[name]) == set(saved[name]) for name in ("readers", "characters"))
        )

    def _check_for_a_rival(self, version: int) -> None:
        saved = self.note.version if self.note else 0
        if version == saved:
            return
        self._send_back("version", saved)
        self.rival = self.note
        if self.note:
            who = self.note.edited_by_name or self.note.by_name
            self.add_error(None, f"{who} saved this note while you were writing. Save again to replace it with yours.")
        else:
            self.add_error(None, "Someone deleted this note while you were writing. Save again to bring it back.")

    def _check_for_hidden_names(self, text: str, audience: str) -> None:
        note = self.note
        if (note and note.encounter_id) or (audience == Audience.GMS and (note is None or note.by_a_gm)):
            return
        names = hidden_names_in(text, self.viewer)
        no_new_readers = set(self.cleaned_data["readers"]) <= set(self.initial.get("readers", ()))
        if note and note.audience == audience and no_new_readers:
            names -= hidden_names_in(note.text, self.viewer)
        listed = ", ".join(sorted(names))
        if names and listed != self.cleaned_data["may_name"]:
            self._send_back("may_name", listed)
            self.add_error("text", f"Players would read the name of someone hidden: {listed}. Save again to allow it.")

    def _send_back(self, name: str, value: object) -> None:
        cast(dict[str, str], self.data)[name] = str(value)
