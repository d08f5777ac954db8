"""The forms that make up a sheet: one for the character, and one for each skill and item."""

from typing import Any, ClassVar

from django import forms

from campaign.fields import LineField, NumberField, StoredChoiceField, TextField, offer
from characters import access
from characters.models import Character, Item, Skill
from rules import limits
from rules.energion.character import SkillKind
from rules.energion.species import NIGHT_VISION, STAT_NAMES


def stat_fields() -> dict[str, forms.Field]:
    """The page writes each one's help afresh; naming it here ties the box to it for a screen reader."""
    return {
        stat: NumberField(1, limits.STAT, label=name, help_text="bonus and range") for stat, name in STAT_NAMES.items()
    }


class PartOfASheet(forms.Form):
    """Each field stands for one stored value. The form checks what was typed; `editing` decides what is saved."""

    use_required_attribute = False

    def __init__(self, opened: access.Opened, stored: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.opened, self.stored = opened, stored
        self.choose_fields()
        self.initial = {name: self.read(name) for name in self.fields}

    def choose_fields(self) -> None:
        pass

    def may_change(self, name: str) -> bool:
        return self.opened.may_edit

    def read(self, name: str) -> Any:
        return getattr(self.stored, name)

    def write(self, name: str, value: Any) -> str:
        """Returns the column that changed."""
        setattr(self.stored, name, value)
        return name


class CharacterForm(PartOfASheet):
    LIKE_STATS = {"name", "species", "appearance", "leadership", "attractiveness", *STAT_NAMES}
    FOR_GMS = {"gm_notes", "touched_by_a_god", "night_vision"}
    stored: Character

    name = LineField()
    species = StoredChoiceField(empty_label=None)
    height = NumberField(0, 1000, decimals=2, required=False, label="Height, m")
    appearance = NumberField(0, limits.STAT)
    leadership = NumberField(0, limits.STAT)
    attractiveness = NumberField(0, limits.STAT)
    encumbrance_factor = NumberField(
        1,
        5,
        decimals=2,
        help_text="How well the load sits: 1 is dead weight, 2 a good pack, 5 clothes. An item may have its own.",
    )
    background = TextField()
    notes = TextField()
    gm_notes = TextField(label="GM notes", help_text="Never sent to a player, and printed only when a GM asks.")
    touched_by_a_god = forms.BooleanField(required=False, help_text=f"Any stat may run from 1 to {limits.STAT}.")
    night_vision = forms.ChoiceField(
        required=False, choices=[("", "As the species"), *((key, key.capitalize()) for key in NIGHT_VISION)]
    )

    def choose_fields(self) -> None:
        self.fields.update(stat_fields())
        offer(self.fields["species"], access.species(self.opened.viewer, also=self.stored.species_id))
        if not self.opened.viewer.is_gm:
            self.fields = {name: field for name, field in self.fields.items() if name not in self.FOR_GMS}

    def may_change(self, name: str) -> bool:
        return self.opened.may_edit_stats if name in self.LIKE_STATS else self.opened.may_edit

    def read(self, name: str) -> Any:
        return self.stored.stats[name] if name in STAT_NAMES else super().read(name)

    def write(self, name: str, value: Any) -> str:
        if name in STAT_NAMES:
            return super().write("stats", {**self.stored.stats, name: value})
        return super().write(name, value)

    def check_limits(self, changed: set[str]) -> None:
        """A stat that a new house rule or species profile left out of range does not block other edits."""
        character = self.stored
        problems = character.species.rules.problems(
            character.stats, character.campaign.house, character.touched_by_a_god
        )
        for stat, problem in problems.items():
            if stat not in self.errors and changed & {stat, "species", "touched_by_a_god"}:
                self.add_error(stat, problem)


class RowForm(PartOfASheet):
    kind_name: ClassVar[str]
    model: ClassVar[type[Skill] | type[Item]]
    limit: ClassVar[int]

    name = LineField()
    remove = forms.BooleanField(required=False)

    def __init__(self, opened: access.Opened, stored: Skill | Item, *args: Any) -> None:
        super().__init__(opened, stored, *args, prefix=f"{self.kind_name}-{stored.key}")

    def read(self, name: str) -> Any:
        return False if name == "remove" else super().read(name)

    def cells(self) -> list[forms.BoundField]:
        removable = [] if self.fields["remove"].disabled else [self["remove"]]
        return [*(field for field in self if field.name != "remove"), *removable]

    def summary(self) -> str:
        raise NotImplementedError


class SkillForm(RowForm):
    kind_name, model, limit = "skill", Skill, limits.SKILLS

    kind = forms.ChoiceField(choices=[(kind.value, kind.capitalize()) for kind in SkillKind])
    level = NumberField(0, limits.SKILL_LEVEL)

    def may_change(self, name: str) -> bool:
        return self.opened.may_edit_stats

    def summary(self) -> str:
        return f"{self.stored.kind}, level {self.stored.level}"


class ItemForm(RowForm):
    kind_name, model, limit = "item", Item, limits.ITEMS

    weight = NumberField(0, limits.WEIGHT, decimals=limits.WEIGHT_DECIMALS, label="Weight, kg")
    quantity = NumberField(0, limits.QUANTITY)
    encumbrance_factor = NumberField(1, 5, decimals=2, required=False, label="Factor")
    maneuver_factor = NumberField(0, 100, label="Maneuver %")
    carried = forms.BooleanField(required=False)

    def clean_maneuver_factor(self) -> int:
        factor: int = self.cleaned_data["maneuver_factor"]
        if factor % 10:
            raise forms.ValidationError("This goes in tens, from 0 to 100.")
        return factor

    def summary(self) -> str:
        return f"{self.stored.quantity} × {self.stored.weight.normalize():f} kg"


ROW_FORMS: dict[str, type[RowForm]] = {form.kind_name: form for form in (SkillForm, ItemForm)}
