"""Passing time, and the campaign's whole ledger."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.refusals import refusal_as_message, refusal_on
from campaign.refusals import Refused
from campaign.site.navigation import INJURIES
from characters import access, history_access
from characters.clock import operations
from characters.clock.forms import PassForm, SickListForm, WoundRulesForm
from characters.clock.preview import preview as preview_of
from characters.health import operations as health_operations
from characters.health import views as health
from characters.ledger.undoing import undoable_among
from characters.roster import operations as roster_operations
from rules.body.actions import Bind, Stabilise

STEPS_A_PAGE = 20
ENTRIES_A_PAGE = 50


def clock(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = PassForm(viewer, request.POST or None)
    if form.attempt(lambda dice: operations.pass_time(viewer, form.plan(), dice)):
        return redirect(reverse("clock", args=[campaign_id], query={"passed": 1}))
    page = Paginator(history_access.steps(viewer).exclude(do="turn"), STEPS_A_PAGE).get_page(request.GET.get("page"))
    just_passed = "passed" in request.GET and page.number == 1 and page and page[0].stands
    context = {
        **passing_context(viewer, form),
        "page": page,
        "undoable": undoable_among(viewer.campaign, page),
        "latest": page[0] if just_passed else None,
        "fight": access.running_encounters(viewer).first(),
    }
    return render(request, "characters/clock.html", context)


def passing_context(viewer: Viewer, form: PassForm) -> dict[str, Any]:
    """For the form that passes time, and the preview beside it."""
    foreseen = None
    if not form.errors:
        with refusal_on(form):
            foreseen = preview_of(viewer, form.plan())
    return {"viewer": viewer, "form": form, "preview": foreseen}


@require_POST
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Its buttons bind or stabilise someone on the spot, without losing what the form holds."""
    viewer = campaign_access.gm(request, campaign_id)
    if action := next((each for each in (Bind(), Stabilise()) if each.do in request.POST), None):
        character = access.one_of(viewer, request.POST[action.do])
        # A refusal here means that there is nothing left to do, which the new preview shows.
        with suppress(Refused):
            health_operations.record(viewer, character.pk, action)
    data = request.POST.copy()
    data.pop("dice_so_far", None)
    return render(request, "characters/clock.html#preview", passing_context(viewer, PassForm(viewer, data)))


@require_POST
def sick_list(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Rests the party, or clears what stands in the way of that."""
    viewer = campaign_access.gm(request, campaign_id)
    form = SickListForm(request.POST)
    with refusal_as_message(request):
        if not form.is_valid():
            raise Refused("That is none of the sick list's buttons, so nothing was done.")
        do = form.cleaned_data["do"]
        if do in ("rest", "nurse"):
            operations.pass_time(viewer, form.plan())
            return redirect(reverse("clock", args=[campaign_id], query={"passed": 1}))
        character = access.one_of(viewer, form.cleaned_data["character"])
        if do == "unpark":
            roster_operations.switch(viewer, [character.pk], do)
        else:
            health_operations.record(viewer, character.pk, Bind() if do == Bind.do else Stabilise())
    if "from_the_admin" in request.POST:
        return redirect(reverse(INJURIES, query={"character__campaign__id__exact": campaign_id}))
    return redirect("clock", campaign_id)


def step(request: HttpRequest, campaign_id: UUID, step_id: UUID) -> HttpResponse:
    """Everyone whom one step touched."""
    viewer = campaign_access.gm(request, campaign_id)
    found = get_object_or_404(history_access.steps(viewer), pk=step_id)
    page = Paginator(found.entries_to_tell(), ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "characters/step.html", {"viewer": viewer, "step": found, "page": page})


def wound_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = WoundRulesForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            operations.change_wound_rules(viewer, form.cleaned_data["ruleset"])
            messages.success(request, f"The campaign now plays {viewer.campaign.ruleset.name}.")
            return redirect("house_rules", campaign_id)
    context = {"viewer": viewer, "form": form, "others": viewer.campaign.ruleset.alternatives}
    return render(request, "characters/wound_rules.html", context)


@require_POST
def undo(request: HttpRequest, campaign_id: UUID, step_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    target = get_object_or_404(history_access.steps(viewer), pk=step_id)
    with refusal_as_message(request):
        operations.undo(viewer, target.pk)
        messages.success(request, f"Step {target.number} is undone.")
    return redirect("clock", campaign_id)


@require_POST
def undo_on_a_sheet(request: HttpRequest, character_id: UUID, step_id: UUID) -> HttpResponse:
    character_access = access.to_edit(request, character_id)
    target = get_object_or_404(history_access.steps(character_access.viewer), pk=step_id)
    try:
        operations.undo(character_access.viewer, target.pk)
    except Refused as refusal:
        return health.show(
            request, {**health.panel(character_access, character_access.sheet()), "refusal": str(refusal)}
        )
    return health.show_afresh(request, access.to_edit(request, character_id))
