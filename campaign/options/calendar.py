"""Choosing a campaign's calendar, and saying what today is on it."""

import re
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from campaign import access, stored
from campaign.forms.fields import LineField, TextField
from campaign.models import Campaign, User
from rules.calendar import MINUTE, Calendar, Date, Month
from rules.dates import read_date

MOST_MONTHS, MOST_DAYS, LONGEST_MONTH_NAME = 100, 1000, 40


class CalendarForm(forms.Form):
    months = TextField(
        help_text="One a line, with its length: “Thaw 30”. Leave it empty for the Gregorian calendar.",
    )
    era = LineField(label="How a year is written", help_text="# stands for the number: “2R###” gives 2R066.")
    today = LineField(
        label="The date and time now",
        help_text="On the calendar above. This renames the past and keeps everyone's age in days; no time passes.",
    )

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        calendar = campaign.calendar
        months = "\n".join(f"{month.name} {month.days}" for month in calendar.months)
        super().__init__(data, initial={"months": months, "era": calendar.era, "today": campaign.now})
        self.campaign = campaign

    def clean_months(self) -> tuple[Month, ...]:
        months: list[Month] = []
        for line in filter(None, (" ".join(line.split()) for line in self.cleaned_data["months"].splitlines())):
            found = re.fullmatch(rf"(.{{1,{LONGEST_MONTH_NAME}}}?)[ ,:;]+(\d{{1,4}})(?: days?)?", line)
            if not found or not 1 <= int(found[2]) <= MOST_DAYS:
                raise forms.ValidationError(
                    f"“{line[:60]}” needs a name of up to {LONGEST_MONTH_NAME} letters, then 1 to {MOST_DAYS} days."
                )
            if any(month.name.casefold() == found[1].casefold() for month in months):
                raise forms.ValidationError(
                    f"Two months are called {found[1]}, so their dates could not be told apart."
                )
            months.append(Month(found[1], int(found[2])))
            if len(months) > MOST_MONTHS:
                raise forms.ValidationError(f"The limit is {MOST_MONTHS} months.")
        return tuple(months)

    def clean_era(self) -> Any:
        if len(re.findall("#+", self.cleaned_data["era"])) != 1 or "#" * 7 in self.cleaned_data["era"]:
            raise forms.ValidationError("Put # once where the year's number goes, or up to six for leading zeros.")
        return self.cleaned_data["era"]

    def clean(self) -> None:
        if self.errors:
            return
        calendar = Calendar(Date(1), self.cleaned_data["months"], self.cleaned_data["era"])
        try:
            self.cleaned_data["today"] = replace(read_date(calendar, self.cleaned_data["today"]), second=0)
        except ValueError as error:
            self.add_error("today", str(error))

    def save(self, by: User) -> None:
        campaign, data = self.campaign, self.cleaned_data
        campaign.lock()
        before = _described(campaign)
        from_today = Calendar(data["today"], data["months"], data["era"])
        # The clock starts on a whole minute, so its seconds stay as they are.
        start = from_today.date_at(campaign.clock % MINUTE - campaign.clock)
        campaign.calendar_settings = stored.dump(replace(from_today, start=start))
        campaign.save(update_fields=["calendar_settings"])
        campaign.log_rule(by, "Calendar", before, _described(campaign))


def edit_calendar(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    form = CalendarForm(viewer.campaign, request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            form.save(by=viewer.person)
        messages.success(request, f"It is now {viewer.campaign.now}.")
        return redirect("clock", campaign_id)
    return render(request, "campaign/calendar.html", {"viewer": viewer, "form": form})


def _described(campaign: Campaign) -> str:
    months = campaign.calendar.months
    kind = f"{len(months)} months, {sum(month.days for month in months)} days" if months else "Gregorian"
    return f"{campaign.now} ({kind})"
