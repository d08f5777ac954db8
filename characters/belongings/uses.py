"""The roll that a skill or item carries, and the armour that an item gives."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaign.forms.fields import NumberField
from characters import access
from characters.belongings.pages import ChangesOnly, alone, form_page, logged
from characters.fields import DiceField
from characters.models import Change
from rules import limits
from rules.actions import DamageType, Part


class SkillUseForm(ChangesOnly):
    chance = NumberField(
        0, limits.CHANCE, required=False, label="Chance, %", help_text="Wounds come off it by themselves."
    )
    damage = DiceField(required=False, label="Damage dice", help_text="For a weapon, such as 2d6+1.")
    damage_type = forms.ChoiceField(choices=[(each.value, each.capitalize()) for each in DamageType])
    penetration = NumberField(0, limits.STAT, help_text="Fist or club 0, bow 1, crossbow 2, longbow or battle axe 3.")


class ItemUseForm(SkillUseForm):
    worn = forms.BooleanField(required=False, help_text="Armour protects only while it is worn and carried.")
    protection = NumberField(0, limits.POINTS, help_text="Points taken off a hit before VP (house).")
    covers = forms.MultipleChoiceField(
        required=False, choices=[(part.value, part.label) for part in Part], widget=forms.CheckboxSelectMultiple
    )

    def clean(self) -> None:
        if self.cleaned_data.get("protection") and not self.cleaned_data.get("covers"):
            self.add_error("covers", "Tick the parts that it protects.")


@alone
def edit(request: HttpRequest, character_id: UUID, kind: str, key: str) -> HttpResponse:
    opened = access.to_edit(request, character_id)
    character = opened.character
    kinds: dict[str, Any] = {"item": (character.items, ItemUseForm)}
    if opened.may_edit_stats:
        kinds["skill"] = (character.skills, SkillUseForm)
    if kind not in kinds:
        raise Http404
    rows, form_class = kinds[kind]
    row = get_object_or_404(rows, key=key)
    form = form_class(row, request.POST or None)
    if not form.is_valid():
        return form_page(request, opened, row.name, form)
    changes = form.apply()
    row.save()
    Change.log(*logged(opened, row, changes))
    return redirect(character)
