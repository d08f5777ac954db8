"""Vehicles and other objects, and who operates them."""

from uuid import UUID

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from campaign.forms.fields import LineField, NumberField
from characters import access
from characters.roster import actions
from rules import limits


class ObjectForm(forms.Form):
    name = LineField(widget=forms.TextInput({"autofocus": True}))
    body_dp = NumberField(1, limits.POINTS, label="Body DP", help_text="It is wrecked when these are gone.")


def create(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = ObjectForm(request.POST or None)
    if form.is_valid():
        try:
            with transaction.atomic():
                viewer.campaign.lock()
                actions.check_room(viewer.campaign, 1)
                viewer.campaign.announce(secret=True)
                name, stats = form.cleaned_data["name"], {"body_dp": form.cleaned_data["body_dp"]}
                return redirect(viewer.campaign.characters.create(name=name, stats=stats, is_object=True))
        except forms.ValidationError as full:
            form.add_error(None, full)
    return render(request, "characters/create_object.html", {"viewer": viewer, "form": form})


@require_POST
def operators(request: HttpRequest, character_id: UUID) -> HttpResponse:
    opened = access.to_run(request, character_id)
    thing = opened.character
    for operator in access.several_of(opened.viewer, request.POST.getlist("remove")):
        thing.operators.filter(character=operator).delete()
    for operator in access.several_of(opened.viewer, request.POST.getlist("add")):
        if thing.is_object and not operator.is_object:
            thing.operators.get_or_create(character=operator)
    opened.viewer.campaign.announce(secret=True)
    return redirect(thing)
