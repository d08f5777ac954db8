"""Form fields that forms of health, rolls, belongings and fights have in common."""

from typing import Any
from uuid import UUID

from django import forms

from characters.models import Character
from rules.actions import DamageType, Part
from rules.body.charts import describe_row

HIGHEST_ROW = 24


def part_field(*first: tuple[str, str], **kwargs: Any) -> forms.Field:
    choices = [*first, *((part.value, part.label) for part in Part)]
    return forms.TypedChoiceField(coerce=Part, choices=choices, required=False, **{"empty_value": Part.BODY, **kwargs})


def type_field() -> forms.Field:
    choices = [(each.value, each.capitalize()) for each in DamageType]
    return forms.TypedChoiceField(
        coerce=DamageType, choices=choices, required=False, empty_value=DamageType.BLUDGEONING
    )


def row_field() -> forms.Field:
    choices = [(row, f"Row {row}: {describe_row(row)}") for row in range(HIGHEST_ROW + 1)]
    return forms.TypedChoiceField(coerce=int, choices=choices, required=False, empty_value=None, label="If awake")


def characters_field(label: str, characters: list[Character]) -> forms.Field:
    """A tick for each. Its value is the ids of those ticked, as text."""
    choices = [(str(each.pk), each.name) for each in characters]
    return forms.MultipleChoiceField(label=label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple)


def ids_in(form: forms.Form, name: str) -> list[UUID]:
    return [UUID(each) for each in form.cleaned_data.get(name, ())]
