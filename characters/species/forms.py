from decimal import Decimal
from typing import Any

from django import forms

from campaign.forms.fields import LineField, NumberField
from characters.models import Species
from rules import limits
from rules.energion.species import STAT_NAMES

SIGHT = ["sight_dusk", "sight_stars", "sight_night", "vision_bonus"]


class BookSpeciesForm(forms.ModelForm):
    """What a GM may change about one of the book's seven."""

    sight_dusk = NumberField(0, 100, label="Dusk or moon, %")
    sight_stars = NumberField(0, 100, label="Starlight, %")
    sight_night = NumberField(0, 100, label="Full night, %")
    vision_bonus = NumberField(0, 99, label="Vision bonus, %")

    class Meta:
        model = Species
        fields = ["playable", *SIGHT]
        help_texts = {"playable": "Otherwise a player learns of it only by meeting one."}

    def sight(self) -> list[forms.BoundField]:
        return [self[name] for name in SIGHT]

    def clean_playable(self) -> bool:
        if not (self.cleaned_data["playable"] or self.instance.another_is_playable):
            raise forms.ValidationError("Players need at least one species to choose.")
        return bool(self.cleaned_data["playable"])


class OwnSpeciesForm(BookSpeciesForm):
    name = LineField()
    special = LineField(required=False, label="Special ability")
    age_multiple = NumberField(Decimal("0.01"), 1000, decimals=2)
    shortest = NumberField(Decimal("0.01"), 1000, decimals=2, required=False, label="Shortest, m")
    tallest = NumberField(Decimal("0.01"), 1000, decimals=2, required=False, label="Tallest, m")
    woods_bonus = NumberField(0, 10, label="Woods bonus", help_text="To perception.")

    class Meta(BookSpeciesForm.Meta):
        fields = [
            *BookSpeciesForm.Meta.fields,
            *("name", "special", "age_multiple", "shortest", "tallest", "woods_bonus", "amphibian"),
        ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for stat in STAT_NAMES:
            average = self.instance.averages.get(stat, 100)
            self.fields[stat] = NumberField(1, limits.SPECIES_AVERAGE, label=stat, initial=average)

    def averages(self) -> list[forms.BoundField]:
        return [self[stat] for stat in STAT_NAMES]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = self.instance.campaign.species.exclude(pk=self.instance.pk)
        if any(other.name.casefold() == name.casefold() for other in others):
            raise forms.ValidationError("This campaign has a species of that name already.")
        return name

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors.keys() & {"shortest", "tallest"}:
            if bool(data["shortest"]) != bool(data["tallest"]):
                self.add_error("tallest", "Give both heights, or neither.")
            elif data["shortest"] and data["tallest"] < data["shortest"]:
                self.add_error("tallest", "The tallest cannot be less than the shortest.")
        if not self.errors:
            self.instance.averages = {stat: data[stat] for stat in STAT_NAMES}
