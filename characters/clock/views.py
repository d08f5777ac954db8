"""Passing time, and the campaign's whole ledger."""

from contextlib import suppress
from functools import partial
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from characters import access, ledger
from characters.clock.forms import PassForm
from characters.ledger.step_form import StepForm
from rules.body.actions import Bind, Stabilise
from rules.health import Refused


def clock(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = PassForm(viewer, request.POST or None)
    if form.attempt(viewer.person, form.write):
        return redirect(reverse("clock", args=[campaign_id], query={"passed": 1}))
    page = Paginator(access.steps(viewer).exclude(do="turn").prefetch_related("entries__character"), 20).get_page(
        request.GET.get("page")
    )
    fight = access.running_encounters(viewer).first()
    latest = page[0] if "passed" in request.GET and page.number == 1 and page and page[0].stands else None
    return render(
        request,
        "characters/clock.html",
        {"viewer": viewer, "form": form, "page": page, "latest": latest, "fight": fight},
    )


@require_POST
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Its buttons bind or stabilise someone on the spot, without losing what the form holds."""
    viewer = campaign_access.gm(request, campaign_id)
    for action in (Bind(), Stabilise()):
        if action.do in request.POST:
            character = access.one_of(viewer, request.POST[action.do])
            # Each refusal here means that there is nothing left to do, which the new preview shows.
            with suppress(Refused):
                ledger.record(character, action, ledger.Request(viewer.person, uuid4()))
    data = request.POST.copy()
    data.pop("dice_so_far", None)
    return render(request, "characters/clock.html#preview", {"viewer": viewer, "form": PassForm(viewer, data)})


def wound_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    others = viewer.campaign.ruleset.alternatives
    form = StepForm(request.POST or None)
    chosen = next((each for each in others if each.key == request.POST.get("ruleset")), None)
    step = chosen and form.attempt(viewer.person, partial(ledger.change_wound_rules, viewer.campaign, chosen))
    if step:
        messages.success(request, f"The campaign now plays {viewer.campaign.ruleset.name}.")
        return redirect("house_rules", campaign_id)
    return render(request, "characters/wound_rules.html", {"viewer": viewer, "form": form, "others": others})


@require_POST
def undo(request: HttpRequest, campaign_id: UUID, step_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    step = get_object_or_404(access.steps(viewer), pk=step_id)
    try:
        ledger.undo(step, by=viewer.person)
        messages.success(request, f"Step {step.number} is undone.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("clock", campaign_id)
