"""The form for changing something that is stored. It carries the values that it was opened with."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.db.models import Model, QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from pydantic import TypeAdapter, ValidationError

from campaign.merging import Clash, FieldEdit, comparable, fingerprint

KEEP_THEIRS = "theirs"
_SEEN = TypeAdapter(dict[str, str])
_OUT_OF_DATE = "This page is out of date. Copy what you typed, and open it again."


def read_seen(text: str) -> dict[str, str] | None:
    try:
        return _SEEN.validate_json(text)
    except ValidationError:
        return None


class EditForm(forms.Form):
    """Give it the saved values as `initial`, and hand its `edits()` to an operation, which calls `merged`.

    A field that has no saved value, such as a confirmation, is not an edit.
    """

    seen = forms.CharField(widget=forms.HiddenInput, error_messages={"required": _OUT_OF_DATE})

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.clashes: Mapping[str, Any] = {}

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name != "seen":
            return super().get_initial_for_field(field, field_name)
        return json.dumps({name: comparable(self.initial[name]) for name in self._editable()}, ensure_ascii=False)

    def clean_seen(self) -> dict[str, str]:
        seen = read_seen(self.cleaned_data["seen"])
        if seen is None:
            raise forms.ValidationError(_OUT_OF_DATE)
        return seen

    def edits(self) -> dict[str, FieldEdit]:
        """What this person changed. A field that they left alone is not among them, whatever it holds by now."""
        seen = self.cleaned_data.get("seen", {})
        edits = {}
        for name in self._editable():
            if name not in seen or name not in self.cleaned_data:
                continue
            value = self.cleaned_data[name]
            choice = self.choice(name)
            if comparable(value) != seen[name] and choice != KEEP_THEIRS:
                edits[name] = FieldEdit(value, seen[name], overrules=choice)
        return edits

    def show_clash(self, clash: Clash) -> None:
        self.clashes = clash.saved
        self.add_error(None, str(clash))

    def choice(self, name: str) -> str:
        """How a clash was settled: `KEEP_THEIRS`, the fingerprint of the value to replace, or not yet."""
        return str(self.data.get(self._choice_name(name), ""))

    def clash_label(self, name: str) -> str:
        return str(self[name].label)

    def clash_html(self, name: str) -> SafeString:
        """The other person's value, whole, with the choice between the two."""
        context = {
            "label": self.clash_label(name),
            "theirs": self._in_words(name, self.clashes[name]),
            "choice_name": self._choice_name(name),
            "keep_mine": fingerprint(self.clashes[name]),
            "keep_theirs": KEEP_THEIRS,
        }
        return render_to_string("forms/clash.html", context)

    def _editable(self) -> Iterable[str]:
        return (name for name, field in self.fields.items() if name in self.initial and not field.disabled)

    def _choice_name(self, name: str) -> str:
        return f"keep-{self.add_prefix(name)}"

    def _in_words(self, name: str, value: Any) -> str:
        field = self.fields[name]
        if isinstance(value, list | set | QuerySet):
            return ", ".join(self._in_words(name, each) for each in value)
        if isinstance(value, Model):
            return str(value)
        if isinstance(field, forms.ChoiceField) and value is not None:
            return str(next((label for key, label in field.choices if key == value), value))  # type: ignore[union-attr, misc]
        return comparable(field.prepare_value(value))
