"""Merges one form into one stored row, field by field, against the values that the form started from."""

from decimal import Decimal
from typing import Any

from django.db import models
from django.template.defaultfilters import truncatechars

from characters.editor.forms import PartOfASheet, RowForm
from rules.numbers import in_full

Values = dict[str, str]


def comparable(value: Any) -> str:
    return str(value.pk) if isinstance(value, models.Model) else in_words(value)


def in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(value).replace("_", " ")
    if isinstance(value, Decimal):
        return in_full(value)
    return "" if value is None else str(value)


def values_of(form: PartOfASheet) -> Values:
    return {name: comparable(value) for name, value in form.initial.items()}


class Merge:
    """`started` holds only the fields that were open to change when the page was made."""

    def __init__(self, form: PartOfASheet, started: Values | None = None) -> None:
        self.form = form
        self.saved = values_of(form)
        if started is None:
            started = {name: value for name, value in self.saved.items() if form.may_change(name)}
        self.started = {name: value for name, value in started.items() if name in form.fields}
        for name, field in form.fields.items():
            field.disabled = name not in self.started
        self.changes: dict[str, tuple[Any, Any]] = {}
        self.columns: set[str] = set()
        self.conflicts: Values = {}

    def touched(self) -> list[str]:
        """The fields that this person changed, well or badly."""
        form = self.form
        return [
            name
            for name, value in self.started.items()
            if (comparable(form[name].data) if name in form.errors else comparable(form.cleaned_data[name])) != value
        ]

    def apply(self) -> None:
        """Writes each good change to the row in memory, and puts an error beside each of the others."""
        form = self.form
        for name in self.touched():
            if name in form.errors or comparable(form.cleaned_data[name]) == self.saved[name]:
                continue
            value = form.cleaned_data[name]
            if not form.may_change(name):
                self.refuse(name)
                continue
            self.changes[name] = (form.initial[name], value)
            self.columns.add(form.write(name, value))
            if self.saved[name] != self.started[name]:
                self.conflict(name)

    def refuse(self, name: str) -> None:
        self.form.add_error(name, "Only a GM may change this now. Put it back as it was to save the rest.")

    def conflict(self, name: str) -> None:
        saved = self.form.initial[name]
        shown = saved if isinstance(saved, models.Model) else self.form.fields[name].prepare_value(saved)
        theirs = truncatechars(in_words(shown), 1000)
        self.form.add_error(name, f"Meanwhile this was saved as “{theirs}”. Save again to replace it with yours.")
        self.conflicts[name] = self.saved[name]


class RowMerge(Merge):
    """A skill or item, which can also be new, struck off here, or removed by someone else meanwhile."""

    form: RowForm

    def __init__(self, form: RowForm, started: Values | None = None, *, was_on_the_page: bool = False) -> None:
        super().__init__(form, started)
        self.is_stored = form.stored.pk is not None
        self.vanished = was_on_the_page and not self.is_stored
        self.dropped = False

    def apply(self) -> None:
        form, touched = self.form, self.touched()
        if "remove" in touched or not (touched or self.is_stored):
            self._drop()
        elif self.vanished:
            self.started = dict(self.saved)
            super().apply()
            if "name" not in form.errors:
                form.add_error("name", f"Someone else has removed this {form.kind_name}. Save again to bring it back.")
        else:
            super().apply()

    def _drop(self) -> None:
        self.form.errors.clear()
        self.dropped = True
        if not self.is_stored:
            return
        if not self.form.may_change("remove"):
            self.refuse("name")
        elif self.started != self.saved:
            self.form.add_error("name", "Someone else has just changed this. Save again to remove it anyway.")
            self.conflicts = self.saved
