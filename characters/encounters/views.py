"""Ending a player's turn, and the page that ends a fight."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from campaign.forms.refusals import refusal_on
from characters import access
from characters.belongings.pages import not_done, tapped
from characters.encounters import operations
from characters.fields import characters_field, ids_in
from characters.ledger.turn_order import Order
from characters.models import Encounter, Side


class EndTurnForm(forms.Form):
    round = forms.IntegerField()


@require_POST
def end_turn(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id)
    page = character_access.character.get_absolute_url()
    form = EndTurnForm(request.POST)
    if not form.is_valid():
        return not_done(request, page, "That form was incomplete. Reload the page and try again.")
    round = form.cleaned_data["round"]
    return tapped(request, page, lambda: operations.end_turn(character_access.viewer, character_id, round))


class EndForm(forms.Form):
    def __init__(self, order: Order, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fallen = [place.character for place in order.places if place.has_fallen]
        self.fields["retire"] = characters_field("Retire the fallen", self.fallen)
        self.fields["strip"] = characters_field("Move their gear to the stash", self.fallen)
        foes = [each for each in self.fallen if not each.in_the_party]
        self.initial["retire"] = [str(each.pk) for each in foes]
        # The stash is open to players, so a hidden foe's gear goes there only if the GM says so.
        self.initial["strip"] = [str(each.pk) for each in foes if not each.is_secret]


def end(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    found = get_object_or_404(access.encounters(viewer), pk=encounter_id)
    if found.stage != Encounter.Stage.RUNNING:
        return redirect("encounters", campaign_id)
    order = Order(found, viewer)
    in_need = [place for place in order.places if place.needs_help]
    form = EndForm(order, request.POST if request.method == "POST" else None)
    if form.is_valid():
        retire = ids_in(form, "retire")
        with refusal_on(form):
            operations.end(viewer, encounter_id, retire=retire, strip=ids_in(form, "strip"))
            messages.success(request, "The fight is over, and its summary is in the journal.")
            if needy := [place.character.name for place in in_need if place.character.pk not in retire]:
                messages.warning(request, f"Still in need of help: {', '.join(needy)}.")
            return redirect(viewer.campaign)
    friends_in_need = [each for each in in_need if each.character.in_the_party or each.combatant.side == Side.PARTY]
    context = {"viewer": viewer, "encounter": found, "form": form, "in_need": friends_in_need}
    return render(request, "characters/encounters/end.html", context)
