"""The forms for a new character, for several NPCs and for an object."""

from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from campaign.access import Viewer
from characters import access
from characters.creation import boxes
from characters.creation.starting_point import StartingPoint, Stats, start_in
from characters.editor.fields import stat_box
from characters.editor.preview import LiveFigures
from characters.models import Character, Species, StatRoll
from characters.sheet import Sheet, sheet_for
from characters.sheet.systems import system_of
from rules.energion.creation import Budget, Method
from rules.energion.species import HUMAN

# Changing one of these starts the stats afresh, from the roll that was kept for it.
STARTING_CHOICES = {"species", "method"}


def usual_species(viewer: Viewer) -> Species | None:
    choices = access.species(viewer)
    return choices.filter(name=HUMAN.name).first() or choices.first()


class CreationForm(forms.Form):
    use_required_attribute = False

    name = boxes.name()
    is_npc = forms.BooleanField(label="An NPC, hidden until you reveal it", required=False, initial=True)
    # A change of species or method replaces the stats' boxes. These two keep it from losing stats that were typed in.
    untouched = forms.CharField(required=False, widget=forms.HiddenInput)
    typed_in = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, viewer: Viewer, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.viewer = viewer
        self.system = start_in(viewer.campaign)
        self.fields["method"] = boxes.method(self.system.METHODS.items(), widget=forms.RadioSelect)
        if viewer.campaign.ruleset.has_species:
            self.fields["species"] = boxes.species(viewer)
            self.fields["species"].initial = usual_species(viewer)
        self.fields.update(deepcopy(self.system.column_boxes()))
        stat_names = system_of(viewer.campaign.ruleset).stat_names
        self.fields.update({key: stat_box(key, name) for key, name in stat_names.items()})
        if not viewer.is_gm:
            del self.fields["is_npc"]
            self.fields.pop("touched_by_a_god", None)
        if not self.is_bound:
            if latest := self.rolls.first():
                self.initial = {"method": latest.method, "species": latest.species, **self.initial}
            self.initial.update(self.start.stats, untouched=self._untouched)

    def restarted(self) -> "CreationForm":
        """The form for the species and method that are now chosen, with whatever else had been typed."""
        # Made afresh, since there may have been a roll since this form was read.
        start = replace(self.start)
        in_the_boxes = urlencode({stat: self.data.get(stat, "") for stat in start.stats})
        typed_in = self.data.get("typed_in", "")
        if untouched := self.data.get("untouched"):
            typed_in = "" if in_the_boxes == untouched else in_the_boxes
        kept = dict(parse_qsl(typed_in, keep_blank_values=True)) if start.method is Method.TYPED else {}
        stats = {stat: kept.get(stat, value) for stat, value in start.stats.items()}
        data = {name: self.data.get(name) for name in self.fields}
        # These boxes may not have been on the page before the first roll.
        data |= {name: self.data.get(name, box.initial) for name, box in start.column_boxes().items()}
        return CreationForm(self.viewer, data | stats | {"typed_in": typed_in, "untouched": self._untouched})

    def in_progress(self) -> "CreationForm":
        """Checks it, without nagging for a name while its author is still on the stats."""
        self.fields["name"].required = False
        self.full_clean()
        return self

    @property
    def _untouched(self) -> str:
        return urlencode(self.start.stats) if self.start.method is Method.TYPED else ""

    def chosen(self, name: str) -> Any:
        """As typed if that can be read, and otherwise as the form began."""
        if name not in self.fields:
            return None
        typed = self.cleaned_data.get(name) if self.is_bound else None
        return self.get_initial_for_field(self.fields[name], name) if typed is None else typed

    @cached_property
    def start(self) -> StartingPoint:
        return self.system(self.viewer, Method(self.chosen("method")), self.chosen("species"))

    @property
    def species_id(self) -> Any:
        return self.start.species.pk if self.start.species else None

    @cached_property
    def stats(self) -> Stats:
        return {stat: self.chosen(stat) or value for stat, value in self.start.stats.items()}

    @property
    def columns(self) -> dict[str, Any]:
        return {name: self.chosen(name) for name in self.system.column_boxes() if name in self.fields}

    @property
    def rolls(self) -> QuerySet[StatRoll]:
        return access.stat_rolls(self.viewer)

    @property
    def budget(self) -> Budget | None:
        roll = self.start.stat_roll
        return self.start.budget(roll, self.stats) if roll else None

    @property
    def preview(self) -> LiveFigures:
        def sheet(stats: Stats) -> Sheet:
            unsaved = Character(campaign=self.viewer.campaign, species=self.start.species, stats=stats, **self.columns)
            return sheet_for(self.viewer, unsaved, [], [])

        return LiveFigures(sheet(self.stats), sheet(self.start.stats))

    def clean(self) -> None:
        """Explains every stat at once, where the operation would refuse the first."""
        # Read before add_error takes a refused stat out of cleaned_data.
        stats = self.stats
        if self.start.needs_a_roll:
            for stat in stats:
                self.errors.pop(stat, None)
            return
        for stat, problem in self.start.problems(stats, bool(self.chosen("touched_by_a_god"))).items():
            if stat not in self.errors:
                self.add_error(stat, problem)


class NpcForm(forms.Form):
    def __init__(self, viewer: Viewer, data: QueryDict | None) -> None:
        super().__init__(data, initial={"species": usual_species(viewer)})
        self.fields.update(boxes.for_npcs(viewer))


class ObjectForm(forms.Form):
    name = boxes.name()
    body_dp = boxes.body_dp()
