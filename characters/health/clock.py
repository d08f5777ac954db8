"""Passing time, and the campaign's whole ledger."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from characters import access
from characters.health import ledger
from characters.health.forms import PassForm
from rules.health import Refused


def clock(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = PassForm(request.POST or None)
    if form.is_valid():
        try:
            ledger.pass_time(viewer.campaign, form.seconds, form.request(viewer.person))
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("clock", campaign_id)
    page = Paginator(access.steps(viewer).prefetch_related("entries__character"), 30).get_page(request.GET.get("page"))
    return render(request, "characters/clock.html", {"viewer": viewer, "form": form, "page": page})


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
