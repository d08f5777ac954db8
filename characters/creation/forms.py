from functools import cached_property
from random import SystemRandom
from typing import Any

from django import forms

from campaign.access import Viewer
from campaign.fields import LineField, NumberField, StoredChoiceField, offer
from characters import access, names
from characters.models import Character, Skill, Species, StatRoll
from characters.roster import actions
from characters.roster.forms import MOST_AT_ONCE
from characters.sheet import Sheet
from characters.sheets.forms import stat_fields
from characters.sheets.preview import Preview
from rules import limits
from rules.dice import Dice
from rules.energion import creation
from rules.energion.character import SkillKind
from rules.energion.creation import Method
from rules.energion.species import HUMAN, STAT_NAMES
from rules.numbers import count

METHODS = {
    Method.ROLLED: "Rolled: three dice for each stat",
    Method.DESIGNED: "Designed: near the average, with a pool to spend",
    Method.TYPED: "Typed in: the character exists on paper",
}


class SpeciesChoice(forms.Form):
    species = StoredChoiceField(empty_label=None)

    def __init__(self, viewer: Viewer, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.viewer = viewer
        choices = access.species(viewer)
        offer(self.fields["species"], choices)
        self.fields["species"].initial = choices.filter(name=HUMAN.name).first() or choices.first()


class MethodChoice(SpeciesChoice):
    """The choices that decide which stats a new character starts from."""

    method = forms.TypedChoiceField(
        coerce=Method, choices=[(key.value, label) for key, label in METHODS.items()], widget=forms.RadioSelect
    )

    def roll(self) -> None:
        species, method, house = self.cleaned_data["species"], self.cleaned_data["method"], self.viewer.campaign.house
        if method is not Method.TYPED:
            StatRoll.objects.create(
                campaign=self.viewer.campaign,
                user=self.viewer.person,
                species=species,
                method=method,
                stats=creation.roll_stats(method, species.rules, house, Dice(SystemRandom())),
                pool=creation.pool(method, species.rules, house),
            )


class CharacterCreation(MethodChoice):
    use_required_attribute = False

    name = LineField(widget=forms.TextInput({"autofocus": True}))
    is_npc = forms.BooleanField(label="An NPC, hidden until you reveal it", required=False, initial=True)
    touched_by_a_god = forms.BooleanField(required=False, help_text=f"Any stat may run from 1 to {limits.STAT}.")

    def __init__(self, viewer: Viewer, *args: Any, **kwargs: Any) -> None:
        super().__init__(viewer, *args, **kwargs)
        self.fields.update(stat_fields())
        if not viewer.is_gm:
            del self.fields["is_npc"], self.fields["touched_by_a_god"]
        if not self.is_bound:
            latest = self.rolls.first()
            opening = {"species": latest.species, "method": latest.method} if latest else {"method": Method.ROLLED}
            self.initial = {"species": self.fields["species"].initial, **opening, **self.initial}
            self.initial.update(self.starting_stats)

    @property
    def rolls(self) -> Any:
        return access.stat_rolls(self.viewer).filter(species__in=access.species(self.viewer))

    @property
    def chosen_species(self) -> Species:
        return self._value("species") or self.fields["species"].initial  # type: ignore[no-any-return]

    @property
    def chosen_method(self) -> Method:
        return Method(self._value("method") or Method.TYPED)

    @cached_property
    def stat_roll(self) -> StatRoll | None:
        return self.rolls.filter(species=self.chosen_species, method=self.chosen_method).first()  # type: ignore[no-any-return]

    @property
    def needs_a_roll(self) -> bool:
        return self.chosen_method is not Method.TYPED and self.stat_roll is None

    @property
    def starting_stats(self) -> dict[str, int]:
        return dict(self.stat_roll.stats if self.stat_roll else self.chosen_species.averages)

    @cached_property
    def stats(self) -> dict[str, int]:
        return {stat: self._value(stat) or value for stat, value in self.starting_stats.items()}

    @property
    def budget(self) -> creation.Budget | None:
        roll = self.stat_roll
        return creation.budget(roll.pool, roll.stats, self.stats) if roll else None

    @property
    def preview(self) -> Preview:
        def sheet(stats: dict[str, int]) -> Sheet:
            character = Character(campaign=self.viewer.campaign, species=self.chosen_species, stats=stats)
            character.touched_by_a_god = bool(self._value("touched_by_a_god"))
            return Sheet.of(character, character.rules([], []))

        return Preview(sheet(self.stats), sheet(self.starting_stats))

    def clean(self) -> None:
        stats, roll = self.stats, self.stat_roll
        if self.needs_a_roll:
            for stat in STAT_NAMES:
                self.errors.pop(stat, None)
            raise forms.ValidationError("Roll the dice first.")
        touched = bool(self._value("touched_by_a_god"))
        problems = creation.spending_problems(self.chosen_method, roll.pool, roll.stats, stats) if roll else {}
        problems |= self.chosen_species.rules.problems(stats, self.viewer.campaign.house, touched)
        for stat, problem in problems.items():
            if stat not in self.errors:
                self.add_error(stat, problem)
        actions.check_room(self.viewer.campaign, 1)

    def save(self) -> Character:
        data, viewer = self.cleaned_data, self.viewer
        is_npc = data.get("is_npc", False)
        character = viewer.campaign.characters.create(
            name=data["name"],
            species=data["species"],
            stats=self.stats,
            touched_by_a_god=data.get("touched_by_a_god", False),
            player=None if viewer.is_gm else viewer.member,
            is_npc=is_npc,
            hidden=is_npc,
            approved=viewer.is_gm,
            origin=self._origin(),
        )
        access.stat_rolls(viewer).delete()
        return character

    def _origin(self) -> str:
        sets = count(access.stat_rolls(self.viewer).count(), "set")
        made = f"{self.viewer.person} rolled {sets}"
        if self.stat_roll:
            return f"{self.chosen_method.capitalize()}. {made}, and kept {self.stat_roll}."
        return f"Typed in. {made}."

    def _value(self, name: str) -> Any:
        if not self.is_bound:
            return self.initial.get(name)
        return self.cleaned_data.get(name)


class NpcForm(SpeciesChoice):
    name = LineField(help_text="Several are numbered: Bandit 1, Bandit 2.", widget=forms.TextInput({"autofocus": True}))
    how_many = NumberField(1, MOST_AT_ONCE, initial=1)
    method = forms.TypedChoiceField(
        coerce=Method,
        choices=[(key.value, METHODS[key]) for key in (Method.ROLLED, Method.DESIGNED)],
        initial=Method.ROLLED.value,
        help_text="Any pool is dealt out evenly.",
    )
    combat_level = NumberField(0, limits.SKILL_LEVEL, initial=0, help_text="Above 0, each gets the skill Fighting.")
    group = LineField(required=False)
    field_order = ["name", "how_many"]

    def clean(self) -> None:
        actions.check_room(self.viewer.campaign, self.cleaned_data.get("how_many", 0))

    def save(self) -> list[Character]:
        data, campaign = self.cleaned_data, self.viewer.campaign
        taken = campaign.characters.values_list("name", flat=True)
        made = Character.objects.bulk_create(
            Character(
                campaign=campaign,
                name=name,
                species=data["species"],
                stats=creation.roll_npc(data["method"], data["species"].rules, campaign.house, Dice(SystemRandom())),
                origin=f"{data['method'].capitalize()} in one step.",
            )
            for name in (
                names.numbered(data["name"], data["how_many"], taken) if data["how_many"] > 1 else [data["name"]]
            )
        )
        if level := data["combat_level"]:
            Skill.objects.bulk_create(
                Skill(character=npc, name="Fighting", kind=SkillKind.COMBAT, level=level) for npc in made
            )
        if data["group"]:
            actions.add_to_group(campaign, made, data["group"])
        return made
