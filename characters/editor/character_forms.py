"""The main form of a sheet, for each kind of character."""

from dataclasses import replace
from decimal import Decimal
from typing import Any, ClassVar

from django import forms

from campaign.forms.fields import GameDateField, LineField, NumberField, StoredChoiceField, TextField, offer
from characters import access
from characters.editor.forms import PartOfASheet
from characters.models import Character
from characters.sheet import Sheet
from characters.sheet.systems import ABILITIES
from rules import limits
from rules.body.actions import Resize
from rules.body.profile import NUMBER_NAMES, OVERRIDE_BOUNDS
from rules.energion.species import NIGHT_VISION, STAT_NAMES

OVERRIDE = "override_"


def stat_fields(names: dict[str, str], highest: int = limits.STAT) -> dict[str, forms.Field]:
    """The page writes each one's help afresh; naming it here ties the box to it for a screen reader."""
    return {stat: NumberField(1, highest, label=name, help_text="range") for stat, name in names.items()}


def height_field() -> forms.Field:
    return NumberField(Decimal("0.01"), 1000, decimals=2, label="Height, m")


class CharacterForm(PartOfASheet):
    """An object has only these fields and its Body DP."""

    FOR_THE_PLAYER = {"background", "notes", "encumbrance_factor"}
    FOR_GMS = {"gm_notes", "touched_by_a_god", "night_vision", "special", *(OVERRIDE + key for key in NUMBER_NAMES)}
    row_kinds: ClassVar[tuple[str, ...]] = ("item",)
    stored: Character

    name = LineField()
    background = TextField()
    notes = TextField()
    gm_notes = TextField(label="GM notes", help_text="Never sent to a player, and printed only when a GM asks.")

    def __init__(self, opened: access.CharacterAccess, stored: Character, *args: Any) -> None:
        self.opened = opened
        super().__init__(stored, *args)

    def choose_fields(self) -> None:
        self.add_fields()
        if self.stored.ruleset.wounds.has_parts:
            self.fields["special"] = forms.BooleanField(
                required=False, help_text="Anyone else makes an Injury Roll for every loss of DP."
            )
            for key, name in NUMBER_NAMES.items():
                self.fields[OVERRIDE + key] = NumberField(*OVERRIDE_BOUNDS[key], required=False, label=name)
        if not self.opened.viewer.is_gm:
            self.fields = {name: field for name, field in self.fields.items() if name not in self.FOR_GMS}

    def add_fields(self) -> None:
        self.fields.update(stat_fields({"body_dp": "Body DP"}, limits.POINTS))

    def overrides(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(OVERRIDE)]

    def may_change(self, name: str) -> bool:
        return self.opened.may_edit if name in self.FOR_THE_PLAYER else self.opened.may_edit_stats

    def read(self, name: str) -> Any:
        if name.startswith(OVERRIDE):
            return self.stored.overrides.get(name.removeprefix(OVERRIDE))
        return self.stored.stats[name] if name in self.stored.stats else super().read(name)

    def write(self, name: str, value: Any) -> str:
        if name.startswith(OVERRIDE):
            overrides = {**self.stored.overrides, name.removeprefix(OVERRIDE): value}
            return super().write("overrides", {key: each for key, each in overrides.items() if each is not None})
        if name in self.stored.stats:
            return super().write("stats", {**self.stored.stats, name: value})
        return super().write(name, value)

    def check_limits(self, changed: set[str]) -> None:
        pass

    def resizing(self, before: Sheet, after: Sheet) -> Resize | None:
        """What the edit does to the character's wounds, if anything."""
        return None


class PersonForm(CharacterForm):
    row_kinds = ("skill", "item")

    def add_fields(self) -> None:
        campaign = self.stored.campaign
        self.fields["born_at"] = GameDateField(
            campaign.calendar, not_after=campaign.clock, required=False, label="Born"
        )
        self.fields["born_at"].help_text = f"A date such as {campaign.calendar.show_day(campaign.clock)}."


class EnergionForm(PersonForm):
    FOR_THE_PLAYER = {*CharacterForm.FOR_THE_PLAYER, "height"}

    species = StoredChoiceField(empty_label=None)
    height = height_field()
    appearance = NumberField(0, limits.STAT)
    leadership = NumberField(0, limits.STAT)
    attractiveness = NumberField(0, limits.STAT)
    encumbrance_factor = NumberField(
        1,
        5,
        decimals=2,
        help_text="How well the load sits: 1 is dead weight, 2 a good pack, 5 clothes. An item may have its own.",
    )
    touched_by_a_god = forms.BooleanField(required=False, help_text=f"Any stat may run from 1 to {limits.STAT}.")
    night_vision = forms.ChoiceField(
        required=False, choices=[("", "As the species"), *((key, key.capitalize()) for key in NIGHT_VISION)]
    )

    def add_fields(self) -> None:
        super().add_fields()
        self.fields.update(stat_fields(STAT_NAMES))
        self.fields["height"].required = False
        offer(
            self.fields["species"], access.species(self.opened.viewer, also=self.stored.species_id), self.stored.species
        )

    def check_limits(self, changed: set[str]) -> None:
        """A stat that a new house rule or species profile left out of range does not block other edits."""
        character = self.stored
        assert character.species is not None
        problems = character.species.rules.problems(
            character.stats, character.campaign.house, character.touched_by_a_god
        )
        for stat, problem in problems.items():
            if stat not in self.errors and changed & {stat, "species", "touched_by_a_god"}:
                self.add_error(stat, problem)


class SupermenForm(PersonForm):
    height = height_field()
    powers = TextField()

    def add_fields(self) -> None:
        super().add_fields()
        self.fields.update(stat_fields(ABILITIES))

    def resizing(self, before: Sheet, after: Sheet) -> Resize | None:
        """A change of mass scales the wounds. An override that changed in the same save does not."""
        grown = replace(after, character=replace(after.character, overrides=before.character.overrides))
        old, new = before.health.profile.body_dp, grown.health.profile.body_dp
        mass_changed = before.figures["mass"].value != after.figures["mass"].value
        return Resize(new, old_body_dp=old) if mass_changed and old != new and before.health.wounds else None


CHARACTER_FORMS: dict[str, type[CharacterForm]] = {
    "energion": EnergionForm,
    "men-and-supermen": SupermenForm,
    "object": CharacterForm,
}
