from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign import access
from campaign.access import Viewer
from campaign.forms.refusals import refusal_on
from characters.calendars import operations
from characters.calendars.ages import births_on
from characters.calendars.choices import calendar_after, choices_of, year_in_words
from characters.calendars.forms import CalendarForm

AGES_SHOWN = 12


def edit(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    form = CalendarForm(request.POST or None, initial=choices_of(viewer.campaign))
    if form.is_valid():
        with refusal_on(form):
            operations.change_calendar(viewer, form.edits(), keep_ages=form.cleaned_data["keep_ages"])
            messages.success(request, f"It is now {viewer.campaign.now}.")
            return redirect("clock", campaign_id)
    return render(request, "characters/calendar.html", _context(viewer, form))


@require_POST
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    form = CalendarForm(request.POST, initial=choices_of(viewer.campaign))
    return render(request, "characters/calendar.html#preview", _context(viewer, form))


def _context(viewer: Viewer, form: CalendarForm) -> dict[str, Any]:
    campaign = viewer.campaign
    context: dict[str, Any] = {"viewer": viewer, "form": form}
    if not form.errors:
        with refusal_on(form):
            calendar = calendar_after(form.edits(), campaign) if form.is_bound else campaign.calendar
            births = [each for each in births_on(calendar, campaign) if each.age != each.age_if_left]
            context |= {
                "now": calendar.show_with_weekday(campaign.clock),
                "year": year_in_words(calendar),
                "births": births[:AGES_SHOWN],
                "more_births": len(births[AGES_SHOWN:]),
            }
    return context
