"""The page that adds an effect, and the button that ends one."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaign.forms.fields import AmountField, GameDateField, MaskedLineField, NumberField
from campaign.forms.refusals import refusal_on
from campaign.site import errors
from characters import access
from characters.access import CharacterAccess
from characters.belongings import operations
from characters.belongings.bounds import effect_targets
from characters.belongings.pages import form_page, tapped
from characters.models import Character
from rules import calendar
from rules.effects import MOST_CHANGES


class EffectForm(forms.Form):
    template_name = "characters/belongings/effect_form.html"

    name = MaskedLineField(
        widget=forms.TextInput(
            {
                "autofocus": True,
                "autocomplete": "off",
                "placeholder": "Prone, Bull's strength",
                "data-suggests": "effect",
            }
        )
    )
    lasts = NumberField(1, calendar.LONGEST_PASS, required=False)
    unit = forms.ChoiceField(choices=[(unit, unit) for unit in calendar.UNITS], initial="rounds")
    secret = forms.BooleanField(required=False, help_text="It counts in rolls and wounds, but no player is shown it.")

    def __init__(self, character: Character, data: QueryDict | None) -> None:
        super().__init__(data, auto_id="effect_%s")
        self.may_run_out = not character.is_pattern
        self.fields["until"] = GameDateField(character.campaign.calendar, required=False, label="Or until")
        targets = [("", "Nothing"), *effect_targets(character).items()]
        for number in range(MOST_CHANGES):
            self.fields[f"target_{number}"] = forms.ChoiceField(choices=targets, required=False, label="Adds to")
            self.fields[f"amount_{number}"] = AmountField(required=False, label="Amount")

    def change_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"target_{number}"], self[f"amount_{number}"]) for number in range(MOST_CHANGES)]

    def clean(self) -> None:
        if self.errors:
            return
        self.amounts: dict[str, str] = {}
        for target_box, amount_box in self.change_rows():
            target = self.cleaned_data[target_box.name]
            amount = self.cleaned_data[amount_box.name]
            if bool(target) != bool(amount):
                self.add_error(amount_box.name, "Choose what it adds to, and type how much.")
            elif target in self.amounts:
                self.add_error(target_box.name, "This is chosen twice. Add the amounts together.")
            elif target:
                self.amounts[target] = amount

    def seconds(self) -> int | None:
        lasts: int | None = self.cleaned_data["lasts"]
        return lasts and lasts * calendar.UNITS[self.cleaned_data["unit"]]


def add(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_run(request, character_id, patterns=True)
    form = EffectForm(character_access.character, request.POST or None)
    if form.is_valid():
        typed = form.cleaned_data
        with refusal_on(form):
            operations.add_effect(
                character_access.viewer,
                character_id,
                typed["name"],
                form.amounts,
                lasts=form.seconds(),
                until=typed["until"],
                secret=typed["secret"],
            )
            if errors.from_htmx(request):
                return trigger_client_event(HttpResponse(), "applied")
            return redirect(_page_before(request, character_access))
    if errors.from_htmx(request):
        context = {"form": form, "character": character_access.character}
        return render(request, "characters/belongings/effect_slip.html", context)
    return form_page(request, character_access, "A new effect", form)


@require_POST
def end(request: HttpRequest, character_id: UUID, effect_id: UUID) -> HttpResponse:
    character_access = access.to_run(request, character_id, patterns=True)
    return tapped(
        request,
        _page_before(request, character_access),
        lambda: operations.end_effect(character_access.viewer, character_id, effect_id),
    )


def _page_before(request: HttpRequest, character_access: CharacterAccess) -> str:
    fight = access.running_encounters(character_access.viewer).first() if "fight" in request.GET else None
    return (fight or character_access.character).get_absolute_url()
