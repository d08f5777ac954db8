from django import forms
from django.http import QueryDict

from campaign.forms.editing import EditForm
from characters.models import Species
from characters.species import fields
from rules.energion.species import STAT_NAMES


class SpeciesForm(EditForm):
    def __init__(self, species: Species, data: QueryDict | None) -> None:
        super().__init__(data, initial=fields.values(species))
        self.fields.update(fields.boxes(species))

    def averages(self) -> list[forms.BoundField]:
        return [self[stat] for stat in STAT_NAMES]

    def body(self) -> list[forms.BoundField]:
        return [self[name] for name in ("age_multiple", "shortest", "tallest", "woods_bonus")]

    def sight(self) -> list[forms.BoundField]:
        return [self[name] for name in ("sight_dusk", "sight_stars", "sight_night", "vision_bonus")]
