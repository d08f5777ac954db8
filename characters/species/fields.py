"""What a GM may set about a species. The form shows these boxes, and the operations check their values with them."""

from decimal import Decimal
from typing import Any

from django import forms

from campaign.forms.fields import LineField, NumberField
from characters.models import Species
from characters.models.character import height_box
from rules import limits
from rules.energion.species import HUMAN, STAT_NAMES


def boxes(species: Species) -> dict[str, forms.Field]:
    """Only the sight of one of the book's seven can be changed, and whether players may choose it."""
    of_any = {
        "playable": forms.BooleanField(
            required=False,
            label="Players may choose it",
            help_text="Otherwise a player learns of it only by meeting one.",
        ),
        "sight_dusk": NumberField(0, 100, label="Dusk or moon, %"),
        "sight_stars": NumberField(0, 100, label="Starlight, %"),
        "sight_night": NumberField(0, 100, label="Full night, %"),
        "vision_bonus": NumberField(0, 99, label="Vision bonus, %"),
    }
    if species.in_the_book:
        return of_any
    return {
        **of_any,
        "name": LineField(),
        "special": LineField(required=False, label="Special ability"),
        "age_multiple": NumberField(Decimal("0.01"), 1000, decimals=2),
        "shortest": height_box(required=False, label="Shortest, m"),
        "tallest": height_box(required=False, label="Tallest, m"),
        "woods_bonus": NumberField(0, 10, label="Woods bonus", help_text="To perception."),
        "amphibian": forms.BooleanField(required=False),
        **{stat: NumberField(1, limits.SPECIES_AVERAGE, label=stat) for stat in STAT_NAMES},
    }


def values(species: Species) -> dict[str, Any]:
    """One for each box. A new species starts from a human's averages."""
    averages = {**HUMAN.averages, **species.averages}
    return {name: averages[name] if name in averages else getattr(species, name) for name in boxes(species)}
