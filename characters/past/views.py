"""A sheet as it was: on the screen, on paper, and beside today's."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaign.forms.refusals import refusal_on
from characters import access, history_access
from characters.access import CharacterAccess
from characters.journal import nights
from characters.models import Change
from characters.pages.sheet import panels
from characters.past import comparing, operations
from characters.past.forms import WhenForm
from characters.printing.views import print_a_sheet
from characters.rewinding import NotOnRecord, When, as_it_was

NIGHTS_OFFERED = 6


@require_safe
def sheet_as_of(request: HttpRequest, character_id: UUID) -> HttpResponse:
    today = access.to_read(request, character_id)
    form = WhenForm(today.viewer.campaign, request.GET)
    context = {**_context(today), "form": form, "nights": nights.latest(today.viewer, NIGHTS_OFFERED)}
    if not form.is_valid():
        return render(request, "characters/past/unknown.html", context)
    when = context["when"] = form.when()
    try:
        then = as_it_was(today, when)
    except NotOnRecord as unknown:
        return render(request, "characters/past/unknown.html", {**context, "unknown": unknown})
    return render(request, "characters/past/sheet.html", {**context, **panels(then), "to_edit": then})


@require_safe
def sheet_pdf_as_of(request: HttpRequest, character_id: UUID) -> HttpResponse:
    today = access.to_read(request, character_id)
    when = _when(request, today)
    try:
        return print_a_sheet(request, as_it_was(today, when), lambda: as_it_was(today, when).character)
    except NotOnRecord as unknown:
        raise Http404 from unknown


def compare(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """With a `change`, only what that one touched, as it was just before. A POST puts one value back."""
    today = (access.to_run if request.method == "POST" else access.to_read)(request, character_id, patterns=True)
    change = _change(request, today)
    clock = today.viewer.campaign.clock
    when = When(min(change.clock, clock), change.at - timedelta(microseconds=1)) if change else _when(request, today)
    form = forms.Form(request.POST or None)
    if form.is_valid():
        name, _, seen = request.POST.get("put_back", "").partition(" ")
        with refusal_on(form):
            operations.put_back(today.viewer, character_id, when, name, seen)
            return redirect(request.get_full_path())
    context = {**_context(today), "form": form, "when": when, "change": change}
    try:
        then = as_it_was(today, when)
        values = list(comparing.in_values(then, today))
        if change:
            made = list(comparing.in_values(then, as_it_was(today, When(when.clock, change.at))))
            values = [each for each in values if any(_overlap(each, other) for other in made)]
        context["groups"] = {
            "On the sheet": values,
            "Health, effects and figures": [] if change else [*comparing.in_play(then, today)],
        }
    except NotOnRecord as unknown:
        context["unknown"] = unknown
    return render(request, "characters/past/compare.html", context)


def _overlap(since: comparing.ThenAndNow, made: comparing.ThenAndNow) -> bool:
    """A row that a change edited may have been removed since."""
    if not since.kind:
        return since.what == made.what
    return (since.kind, since.key) == (made.kind, made.key) and since.column in ("", made.column)


def _context(today: CharacterAccess) -> dict[str, Any]:
    return {"viewer": today.viewer, "character": today.character, "today": today.character}


def _when(request: HttpRequest, today: CharacterAccess) -> When:
    form = WhenForm(today.viewer.campaign, request.GET)
    if not form.is_valid():
        raise BadRequest("This address names no moment of the game.")
    return form.when()


def _change(request: HttpRequest, today: CharacterAccess) -> Change | None:
    asked = request.GET.get("change", "")
    if asked and not (asked.isascii() and asked.isdecimal() and len(asked) < 19):
        raise Http404
    return get_object_or_404(history_access.changes(today), pk=asked) if asked else None
