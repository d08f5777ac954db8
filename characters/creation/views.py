from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from characters.creation.forms import CharacterCreation, MethodChoice, NpcForm
from rules.numbers import count


def create(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    form = CharacterCreation(viewer, request.POST or None)
    if form.is_bound:
        with transaction.atomic():
            viewer.campaign.lock()
            if form.is_valid():
                character = form.save()
                messages.success(request, f"{character} is made. Add skills and equipment below.")
                return redirect(character)
    return render(request, "characters/create.html", _context(form))


@require_POST
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    form = CharacterCreation(campaign_access.viewer(request, campaign_id), request.POST)
    # Nobody is nagged for a name while they are still on the stats.
    form.fields["name"].required = False
    form.full_clean()
    return render(request, "characters/create.html#recomputed", _context(form))


@require_POST
def stats(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Shows the stats for a species and method, rolling a new set only when the button says so."""
    viewer = campaign_access.viewer(request, campaign_id)
    choice = MethodChoice(viewer, request.POST)
    if not choice.is_valid():
        raise BadRequest
    if "roll" in request.POST:
        choice.roll()
    return render(
        request, "characters/create.html#restarted", _context(CharacterCreation(viewer, initial=choice.cleaned_data))
    )


def roll_npcs(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = NpcForm(viewer, request.POST or None)
    if form.is_bound:
        with transaction.atomic():
            viewer.campaign.lock()
            if form.is_valid():
                messages.success(request, f"Rolled up {count(len(form.save()), 'hidden NPC')}.")
                return redirect(viewer.campaign)
    return render(request, "characters/roll_npcs.html", {"viewer": viewer, "form": form})


def _context(form: CharacterCreation) -> dict[str, Any]:
    problems = [field for field in form if field.errors]
    return {"viewer": form.viewer, "form": form, "preview": form.preview, "problems": problems}
