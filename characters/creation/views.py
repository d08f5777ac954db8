from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from campaign.access import Viewer
from characters.creation.energion import EnergionCreation
from characters.creation.forms import Creation
from characters.creation.npcs import NpcForm
from characters.creation.supermen import SupermenCreation
from rules.numbers import count

FORMS: dict[str, type[Creation]] = {"energion": EnergionCreation, "men-and-supermen": SupermenCreation}


def create(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    form = _form(viewer, request.POST or None)
    with campaign_access.alone(request, viewer.campaign):
        if form.is_valid():
            character = form.save()
            messages.success(request, f"{character} is made. Fill in the rest of the sheet below.")
            return redirect(character)
    return render(request, "characters/create.html", _context(form))


@require_POST
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    form = _form(campaign_access.viewer(request, campaign_id), request.POST)
    # Nobody is nagged for a name while they are still on the stats.
    form.fields["name"].required = False
    form.full_clean()
    return render(request, "characters/create.html#recomputed", _context(form))


@require_POST
def stats(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Shows the stats for a species and method, rolling a new set only when the button says so."""
    viewer = campaign_access.viewer(request, campaign_id)
    sent = _form(viewer, request.POST)
    if sent.errors.keys() & set(sent.starting_choices):
        raise BadRequest
    if "roll" in request.POST:
        sent.roll()
    kept = {name: sent.chosen(name) for name in sent.fields if name not in sent.stat_names}
    return render(request, "characters/create.html#restarted", _context(_form(viewer, initial=kept)))


def roll_npcs(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    if not viewer.campaign.species.exists():
        raise Http404
    form = NpcForm(viewer, request.POST or None)
    with campaign_access.alone(request, viewer.campaign):
        if form.is_valid():
            messages.success(request, f"Rolled up {count(len(form.save()), 'hidden NPC')}.")
            return redirect(viewer.campaign)
    return render(request, "characters/roll_npcs.html", {"viewer": viewer, "form": form})


def _form(viewer: Viewer, *args: Any, **kwargs: Any) -> Creation:
    return FORMS[viewer.campaign.ruleset.characters](viewer, *args, **kwargs)


def _context(form: Creation) -> dict[str, Any]:
    problems = [field for field in form if field.errors]
    return {"viewer": form.viewer, "form": form, "preview": form.preview, "problems": problems}
