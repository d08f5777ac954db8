from typing import Any

from django import forms

from campaign.access import Viewer
from campaign.forms.fields import StoredChoiceField, offer
from characters import access
from characters.creation.forms import Creation, method_field
from rules import limits
from rules.dice import Dice
from rules.energion import creation
from rules.energion.creation import Method
from rules.energion.species import HUMAN, STAT_NAMES, Species

METHODS = {
    Method.ROLLED: "Rolled: three dice for each stat",
    Method.DESIGNED: "Designed: near the average, with a pool to spend",
    Method.TYPED: "Typed in: the character exists on paper",
}


def offer_species(field: forms.Field, viewer: Viewer) -> None:
    choices = access.species(viewer)
    offer(field, choices)
    field.initial = choices.filter(name=HUMAN.name).first() or choices.first()


class EnergionCreation(Creation):
    stat_names, starting_choices = STAT_NAMES, ("species", "method")

    species = StoredChoiceField(empty_label=None)
    method = method_field(METHODS, widget=forms.RadioSelect)
    touched_by_a_god = forms.BooleanField(required=False, help_text=f"Any stat may run from 1 to {limits.STAT}.")

    def prepare(self) -> None:
        offer_species(self.fields["species"], self.viewer)
        if not self.viewer.is_gm:
            del self.fields["touched_by_a_god"]

    @property
    def species_rules(self) -> Species:
        species: Species = self.chosen("species").rules
        return species

    @property
    def budget(self) -> creation.Budget | None:
        roll = self.stat_roll
        return creation.budget(roll.pool, roll.stats, self.stats) if roll else None

    def unrolled_stats(self) -> dict[str, int]:
        return dict(self.species_rules.averages)

    def roll_stats(self, dice: Dice) -> tuple[dict[str, int], int]:
        method, house = self.chosen_method, self.viewer.campaign.house
        return creation.roll_stats(method, self.species_rules, house, dice), creation.pool(
            method, self.species_rules, house
        )

    def problems(self) -> dict[str, str]:
        roll = self.stat_roll
        spending = creation.spending_problems(self.chosen_method, roll.pool, roll.stats, self.stats) if roll else {}
        return spending | self.species_rules.problems(
            self.stats, self.viewer.campaign.house, self.columns()["touched_by_a_god"]
        )

    def columns(self) -> dict[str, Any]:
        return {"species": self.chosen("species"), "touched_by_a_god": bool(self.chosen("touched_by_a_god"))}
