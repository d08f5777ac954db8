"""The bounds of what creation asks for. A form shows these boxes, and an operation checks its values with them."""

from collections.abc import Iterable
from typing import Any

from django import forms

from campaign.access import Viewer
from campaign.forms.fields import LineField, NumberField, StoredChoiceField, offer
from characters import access
from characters.creation.energion import EnergionStart
from rules import limits
from rules.energion.creation import Method


def name(**options: Any) -> forms.Field:
    return LineField(widget=forms.TextInput({"autofocus": True}), **options)


def method(labels: Iterable[tuple[Method, str]], **options: Any) -> forms.Field:
    choices = [(each.value, label) for each, label in labels]
    return forms.TypedChoiceField(coerce=Method, choices=choices, initial=choices[0][0], **options)


def species(viewer: Viewer) -> forms.Field:
    box = StoredChoiceField(empty_label=None)
    offer(box, access.species(viewer))
    return box


def for_npcs(viewer: Viewer) -> dict[str, forms.Field]:
    with_dice = [(each, EnergionStart.METHODS[each]) for each in (Method.ROLLED, Method.DESIGNED)]
    return {
        "name": name(help_text="Several are numbered: Bandit 1, Bandit 2."),
        "how_many": NumberField(1, limits.COPIES, initial=1),
        "species": species(viewer),
        "method": method(with_dice, help_text="Any pool is dealt out evenly."),
        "combat_level": NumberField(
            0, limits.SKILL_LEVEL, initial=0, help_text="Above 0, each gets the skill Fighting."
        ),
        "group": LineField(required=False),
    }


def body_dp() -> forms.Field:
    return NumberField(1, limits.POINTS, label="Body DP", help_text="It is wrecked when these are gone.")
