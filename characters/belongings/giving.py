"""The page on which a character gives things away, and the same page for the stash."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.fields import NumberField
from campaign.forms.refusals import refusal_on
from characters import access
from characters.belongings import holders, operations
from characters.models import Character, Item
from rules import limits
from rules.containers import nested

STASH = "stash"
AMOUNT = "amount-"


def party_field(viewer: Viewer, label: str) -> forms.Field:
    """Ticks for the party. They start on the players' characters who are on the clock."""
    party = access.party(viewer).order_by("is_npc", "name_order").values_list("pk", "name", "is_npc", "parked")
    return forms.TypedMultipleChoiceField(
        label=label,
        required=False,
        coerce=UUID,
        choices=[(str(pk), name) for pk, name, _, _ in party],
        initial=[str(pk) for pk, _, is_npc, parked in party if not (is_npc or parked)],
        widget=forms.CheckboxSelectMultiple,
    )


class GiveForm(forms.Form):
    """Gives several things at once. The stash's other buttons, `split` and `throw_away`, need no `to`."""

    def __init__(self, viewer: Viewer, giver: holders.Holder, data: QueryDict | None) -> None:
        super().__init__(data)
        self.things = holders.things_of(giver)
        for key, thing in self.things.items():
            self.fields[AMOUNT + key] = NumberField(0, limits.COUNTER, required=False, label=thing.name)
        self.takers = {STASH: "the stash"} if isinstance(giver, Character) else {}
        self.takers |= {str(pk): name for pk, name in holders.takers(viewer, giver).values_list("pk", "name")}
        needs_a_taker = not self.data.keys() & {"split", "throw_away"}
        self.fields["to"] = forms.ChoiceField(choices=self.takers.items(), required=needs_a_taker)
        if viewer.is_gm and not isinstance(giver, Character):
            self.fields["takers"] = party_field(viewer, "Or split it between")

    def rows(self) -> list[dict[str, Any]]:
        items = [thing for thing in self.things.values() if isinstance(thing, Item)]
        depths = {item.key: len(around) for item, around in nested(items)}
        containers = {item.inside for item in items}
        return [
            {
                "box": self[AMOUNT + key],
                "thing": thing,
                "held": holders.how_many(thing),
                "depth": depths.get(key, 0),
                "is_container": key in containers,
            }
            for key, thing in self.things.items()
        ]

    def clean(self) -> None:
        if any(name.startswith(AMOUNT) and name not in self.fields and typed for name, typed in self.data.items()):
            raise forms.ValidationError(holders.ALREADY_MOVED)

    def amounts(self) -> dict[str, int]:
        return {key: amount for key in self.things if (amount := self.cleaned_data[AMOUNT + key])}

    def taker_id(self) -> UUID | None:
        return None if self.cleaned_data["to"] == STASH else UUID(self.cleaned_data["to"])


def give(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id)
    form = GiveForm(character_access.viewer, character_access.character, request.POST or None)
    if form.is_valid() and form.cleaned_data["to"]:
        with refusal_on(form):
            operations.give(character_access.viewer, character_id, form.taker_id(), form.amounts())
            messages.success(request, f"Given to {form.takers[form.cleaned_data['to']]}.")
            return redirect(character_access.character)
    context = {"viewer": character_access.viewer, "form": form, "character": character_access.character}
    return render(request, "characters/belongings/give.html", context)


def stash(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    form = GiveForm(viewer, viewer.campaign, request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            if "throw_away" in request.POST:
                operations.throw_away(viewer, form.amounts())
                messages.success(request, "Thrown away. The journal says what went.")
            elif "split" in request.POST:
                share = operations.split(viewer, form.cleaned_data.get("takers", ()), form.amounts())
                messages.success(request, f"Each has {share}. What did not go round is still here.")
            else:
                operations.give(viewer, None, form.taker_id(), form.amounts())
                messages.success(request, f"Given to {form.takers[form.cleaned_data['to']]}.")
            return redirect("stash", campaign_id)
    return render(request, "characters/belongings/give.html", {"viewer": viewer, "form": form})
