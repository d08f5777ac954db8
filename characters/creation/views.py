from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from campaign.forms.refusals import refusal_as_message, refusal_on
from characters import access
from characters.creation import operations
from characters.creation.forms import STARTING_CHOICES, CreationForm, NpcForm, ObjectForm
from rules.energion.creation import Method
from rules.numbers import count


def create(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    form = CreationForm(viewer, request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            character = operations.create_character(
                viewer,
                form.cleaned_data["name"],
                form.start.method,
                form.stats | form.columns,
                form.species_id,
                is_npc=bool(form.chosen("is_npc")),
            )
            return redirect("edit_sheet", character.pk)
    return render(request, "characters/creation/character.html", _context(form))


@require_POST
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    form = CreationForm(campaign_access.viewer(request, campaign_id), request.POST).in_progress()
    return render(request, "characters/creation/character.html#recomputed", _context(form))


@require_POST
def stats(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Shows the stats for a species and method, rolling a new set only when the button says so."""
    viewer = campaign_access.viewer(request, campaign_id)
    sent = CreationForm(viewer, request.POST).in_progress()
    if sent.errors.keys() & STARTING_CHOICES:
        raise BadRequest
    if "roll" in request.POST and sent.start.method is not Method.TYPED:
        operations.roll_stats(viewer, sent.start.method, sent.species_id)
    return render(request, "characters/creation/character.html#restarted", _context(sent.restarted().in_progress()))


def roll_npcs(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    if not viewer.campaign.species.exists():
        raise Http404
    form = NpcForm(viewer, request.POST or None)
    if form.is_valid():
        asked = dict(form.cleaned_data)
        with refusal_on(form):
            made = operations.roll_npcs(viewer, species_id=asked.pop("species").pk, **asked)
            messages.success(request, f"Rolled up {count(len(made), 'hidden NPC')}.")
            return redirect(viewer.campaign)
    return render(request, "characters/creation/npcs.html", {"viewer": viewer, "form": form})


def create_object(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = ObjectForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            return redirect(operations.create_object(viewer, **form.cleaned_data))
    return render(request, "characters/creation/object.html", {"viewer": viewer, "form": form})


@require_POST
def operators(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_run(request, character_id)
    add = [each.pk for each in access.several_of(character_access.viewer, request.POST.getlist("add"))]
    remove = [each.pk for each in access.several_of(character_access.viewer, request.POST.getlist("remove"))]
    with refusal_as_message(request):
        operations.change_operators(character_access.viewer, character_id, add, remove)
    return redirect(character_access.character)


def _context(form: CreationForm) -> dict[str, Any]:
    problems = [field for field in form if field.errors]
    return {"viewer": form.viewer, "form": form, "preview": form.preview, "problems": problems}
