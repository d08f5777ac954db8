from copy import deepcopy
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign import access
from campaign.forms.editing import EditForm
from campaign.forms.refusals import refusal_as_message, refusal_on
from characters.formulas import operations
from characters.formulas.boxes import BOXES, NOUNS
from characters.formulas.lookups import addition_named
from rules.formulas.suggested import suggested_figures
from rules.house import HouseFigure, HouseStat

FORM_PAGE = "characters/formulas/form.html"


def listing(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.viewer(request, campaign_id)
    house = viewer.campaign.house
    context = {"viewer": viewer, "house": house, "suggested": suggested_figures(viewer.campaign.ruleset, house)}
    return render(request, "characters/formulas/list.html", context)


def add_stat(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _add(request, campaign_id, HouseStat, operations.add_house_stat)


def add_figure(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _add(request, campaign_id, HouseFigure, operations.add_house_figure)


def _add(request: HttpRequest, campaign_id: UUID, kind: type, add: Any) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    form = forms.Form(request.POST or None, initial=request.GET.dict())
    form.fields |= deepcopy(BOXES[kind])
    if form.is_valid():
        with refusal_on(form):
            add(viewer, **form.cleaned_data)
            messages.success(request, f"{form.cleaned_data['name']} is now on every sheet.")
            return redirect("house_additions", campaign_id)
    return render(request, FORM_PAGE, {"viewer": viewer, "form": form, "title": f"A new {NOUNS[kind]}"})


def edit(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The name is in the query, since it may hold any character."""
    viewer = access.gm(request, campaign_id)
    name = request.GET.get("name", "")
    if name not in viewer.campaign.house.names and not request.POST:
        return redirect("house_additions", campaign_id)
    if name in viewer.campaign.house.names:
        saved = vars(addition_named(viewer.campaign.house, name))
    else:
        # It has gone meanwhile. What was typed comes back, with the operation's reason.
        saved = vars(HouseFigure(name, "") if "formula" in request.POST else HouseStat(name))
    form = EditForm(request.POST or None, initial=saved)
    form.fields |= deepcopy(BOXES[HouseFigure if "formula" in saved else HouseStat])
    if form.is_valid():
        with refusal_on(form):
            operations.change_addition(viewer, name, form.edits())
            messages.success(request, f"{form.cleaned_data['name']} is saved.")
            return redirect("house_additions", campaign_id)
    return render(request, FORM_PAGE, {"viewer": viewer, "form": form, "title": name, "name": name})


@require_POST
def delete(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    name = request.GET.get("name", "")
    with refusal_as_message(request):
        operations.delete_addition(viewer, name)
        messages.success(request, f"{name} is deleted.")
    return redirect("house_additions", campaign_id)
