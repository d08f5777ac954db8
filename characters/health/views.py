"""The health panel of a sheet, and the history behind it."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import errors
from characters import access
from characters.health import ledger
from characters.health.forms import HealthForm
from characters.sheet import Sheet
from rules.health import Refused

RECENT_ENTRIES = 4


def panel(opened: access.Opened) -> dict[str, Any]:
    return {
        "viewer": opened.viewer,
        "opened": opened,
        "character": opened.character,
        "sheet": Sheet.of(opened.character),
        "mask": access.name_mask(opened.viewer),
        "entries": access.entries(opened)[:RECENT_ENTRIES],
        "health_form": HealthForm(),
    }


@require_POST
def record(request: HttpRequest, character_id: UUID) -> HttpResponse:
    opened = access.to_wound(request, character_id)
    form = HealthForm(request.POST)
    if not form.is_valid():
        return _reply(request, character_id, health_form=form)
    try:
        ledger.record(opened.character, form.action(), form.request(opened.viewer.person))
    except ledger.AlreadyRecorded as repeat:
        return _reply(request, character_id, refusal=str(repeat))
    except Refused as refusal:
        return _reply(request, character_id, health_form=form, refusal=str(refusal))
    return _reply(request, character_id)


@require_POST
def undo(request: HttpRequest, character_id: UUID, step_id: UUID) -> HttpResponse:
    viewer = access.to_edit(request, character_id).viewer
    try:
        ledger.undo(get_object_or_404(access.steps(viewer), pk=step_id), by=viewer.person)
    except Refused as refusal:
        return _reply(request, character_id, refusal=str(refusal))
    return _reply(request, character_id)


def history(request: HttpRequest, character_id: UUID) -> HttpResponse:
    opened = access.to_edit(request, character_id)
    page = Paginator(access.entries(opened), 50).get_page(request.GET.get("page"))
    return render(request, "characters/health_history.html", {**panel(opened), "entries": page, "page": page})


def _reply(request: HttpRequest, character_id: UUID, **problems: Any) -> HttpResponse:
    opened = access.to_edit(request, character_id)
    if errors.from_htmx(request):
        return render(request, "characters/health.html#recorded", {**panel(opened), **problems})
    if problems:
        return render(request, "characters/health_history.html", {**panel(opened), **problems})
    return redirect(opened.character)
