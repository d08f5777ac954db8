"""Choosing a campaign's calendar, and saying what today is on it."""

import re
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import access
from campaign.forms.editing import EditForm
from campaign.forms.fields import LineField, TextField
from campaign.forms.refusals import refusal_on
from campaign.options import bounds, operations, summaries
from rules.calendar import Month

_NAME_AND_DAYS = re.compile(r"(.{1,100}?)[ ,:;]+(\d{1,4})(?: days?)?")


class MonthsField(TextField):
    def prepare_value(self, value: Any) -> Any:
        return "\n".join(f"{month.name} {month.days}" for month in value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[Month, ...]:
        lines = (" ".join(line.split()) for line in super().clean(value).splitlines())
        return tuple(_month(line) for line in lines if line)


def _month(line: str) -> Month:
    found = _NAME_AND_DAYS.fullmatch(line)
    if not found:
        raise forms.ValidationError(bounds.month_advice(line))
    return Month(found[1], int(found[2]))


class CalendarForm(EditForm):
    months = MonthsField(help_text="One a line, with its length: “Thaw 30”. Leave it empty for the Gregorian calendar.")
    era = LineField(label="How a year is written", help_text="# stands for the number: “2R###” gives 2R066.")
    today = LineField(
        label="The date and time now",
        help_text="On the calendar above. This renames the past and keeps everyone's age in days; no time passes.",
    )


def edit_calendar(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    form = CalendarForm(request.POST or None, initial=summaries.calendar_of(viewer.campaign))
    if form.is_valid():
        with refusal_on(form):
            operations.change_calendar(viewer, form.edits())
            messages.success(request, f"It is now {viewer.campaign.now}.")
            return redirect("clock", campaign_id)
    return render(request, "campaign/calendar.html", {"viewer": viewer, "form": form})
