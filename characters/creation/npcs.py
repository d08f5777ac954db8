"""Rolling up Energion NPCs in one step."""

from random import SystemRandom
from typing import Any

from django import forms

from campaign.access import Viewer
from campaign.forms.fields import LineField, NumberField, StoredChoiceField
from characters import names
from characters.creation.energion import METHODS, offer_species
from characters.models import Character, Skill
from characters.roster import actions
from rules import limits
from rules.dice import Dice
from rules.energion import creation
from rules.energion.creation import Method
from rules.skills import SkillKind


class NpcForm(forms.Form):
    name = LineField(help_text="Several are numbered: Bandit 1, Bandit 2.", widget=forms.TextInput({"autofocus": True}))
    how_many = NumberField(1, limits.COPIES, initial=1)
    species = StoredChoiceField(empty_label=None)
    method = forms.TypedChoiceField(
        coerce=Method,
        choices=[(key.value, METHODS[key]) for key in (Method.ROLLED, Method.DESIGNED)],
        initial=Method.ROLLED.value,
        help_text="Any pool is dealt out evenly.",
    )
    combat_level = NumberField(0, limits.SKILL_LEVEL, initial=0, help_text="Above 0, each gets the skill Fighting.")
    group = LineField(required=False)

    def __init__(self, viewer: Viewer, *args: Any) -> None:
        super().__init__(*args)
        self.viewer = viewer
        offer_species(self.fields["species"], viewer)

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
        campaign.announce(secret=True)
        return made
