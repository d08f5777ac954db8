from typing import Any
from uuid import UUID

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.forms.fields import GameDateField, LineField, NumberField
from characters import access
from characters.belongings.pages import alone, form_page
from characters.masks import hidden_names_in
from characters.models import Change, Effect
from rules import calendar, limits

MOST_CHANGES = 3


class EffectForm(forms.Form):
    template_name = "characters/effect_form.html"

    name = LineField(widget=forms.TextInput({"autofocus": True, "placeholder": "Prone, Bull's strength"}))
    lasts = NumberField(1, calendar.LONGEST_PASS, required=False)
    unit = forms.ChoiceField(choices=[(unit, unit) for unit in calendar.UNITS], initial="rounds")
    secret = forms.BooleanField(required=False, help_text="It counts in rolls and wounds, but no player is shown it.")

    def __init__(self, opened: access.CharacterAccess, *args: Any) -> None:
        super().__init__(*args)
        self.viewer, character = opened.viewer, opened.character
        self.character, self.campaign = character, character.campaign
        self.fields["until"] = GameDateField(self.campaign.calendar, required=False, label="Or until")
        targets = [("", "Nothing"), *(() if character.is_object else character.ruleset.targets)]
        for number in range(MOST_CHANGES):
            self.fields[f"target_{number}"] = forms.ChoiceField(choices=targets, required=False, label="Adds to")
            self.fields[f"amount_{number}"] = NumberField(
                -limits.POINTS, limits.POINTS, decimals=2, required=False, label="Amount"
            )

    def change_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"target_{number}"], self[f"amount_{number}"]) for number in range(MOST_CHANGES)]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        self.amounts: dict[str, str] = {}
        for target, amount in self.change_rows():
            if bool(data[target.name]) != bool(data[amount.name]):
                self.add_error(amount.name, "Choose what it adds to, and type how much.")
            elif data[target.name] in self.amounts:
                self.add_error(target.name, "This is chosen twice. Add the amounts together.")
            elif data[target.name]:
                self.amounts[data[target.name]] = f"{data[amount.name]:f}"
        now = self.campaign.clock
        self.ends_at = now + data["lasts"] * calendar.UNITS[data["unit"]] if data["lasts"] else data["until"]
        if data["lasts"] and data["until"] is not None:
            self.add_error("until", "Give a length or a date, not both.")
        elif self.ends_at is not None and not now < self.ends_at <= now + calendar.LONGEST_PASS:
            self.add_error(
                "lasts" if data["lasts"] else "until", f"It must end within the next {limits.PASS_YEARS:,} years."
            )
        if not (data["secret"] or self.character.is_secret) and (names := hidden_names_in(data["name"], self.viewer)):
            self.add_error(
                "name", f"Players would read the name of {min(names)}, who is hidden. Reword it, or tick Secret."
            )
        elif len(self.character.effects_in_force) >= limits.EFFECTS:
            self.add_error("name", f"The limit is {limits.EFFECTS} effects at a time.")

    def save(self) -> Effect:
        data = self.cleaned_data
        return self.character.effects.create(
            name=data["name"], amounts=self.amounts, ends_at=self.ends_at, secret=data["secret"]
        )


@alone
def add(request: HttpRequest, character_id: UUID) -> HttpResponse:
    opened = access.to_run(request, character_id)
    form = EffectForm(opened, request.POST or None)
    if not form.is_valid():
        return form_page(request, opened, "A new effect", form)
    effect = form.save()
    Change.log(Change.of(opened.character, opened.viewer.person, f"Effect: {effect}", secret=effect.secret))
    return _back(request, opened)


@require_POST
@transaction.atomic
def end(request: HttpRequest, character_id: UUID, effect_id: UUID) -> HttpResponse:
    opened = access.to_run(request, character_id)
    effect = get_object_or_404(opened.character.effects, pk=effect_id)
    Change.log(Change.of(opened.character, opened.viewer.person, f"Effect ended: {effect}", secret=effect.secret))
    effect.delete()
    return _back(request, opened)


def _back(request: HttpRequest, opened: access.CharacterAccess) -> HttpResponse:
    running = access.running_encounters(opened.viewer)
    return redirect(("fight" in request.GET and running.first()) or opened.character)
