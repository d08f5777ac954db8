"""A calendar as its form and its log see it, and the calendar that a GM's choices make."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from campaign.merging import Edits, merged
from campaign.models import Campaign
from campaign.refusals import BadValue
from characters.calendars.bounds import check_calendar
from rules.calendar import MINUTE, Calendar, Date
from rules.dates import read_date
from rules.numbers import count

AS_STORED = ("months", "leap_every", "weekdays", "era")


def choices_of(campaign: Campaign) -> dict[str, Any]:
    calendar = campaign.calendar
    weekday = calendar.weekdays[calendar.weekday_number(calendar.date_at(campaign.clock))] if calendar.weekdays else ""
    return {**{name: getattr(calendar, name) for name in AS_STORED}, "today": campaign.now, "weekday": weekday}


def calendar_after(edits: Edits, campaign: Campaign) -> Calendar:
    """`today` and `weekday` are as typed. The other edits are a `Calendar`'s own fields."""
    saved = choices_of(campaign)
    wanted = saved | merged(edits, saved)
    calendar = Calendar(Date(1), **{name: wanted[name] for name in AS_STORED})
    check_calendar(calendar)
    # An untouched date still has the old era in it.
    era = saved["era"] if wanted["today"] == saved["today"] else wanted["era"]
    try:
        today = replace(read_date(replace(calendar, era=era), wanted["today"]), second=0)
    except ValueError as error:
        raise BadValue("today", str(error)) from error
    # The clock starts on a whole minute, so its seconds stay as they are.
    start = replace(calendar, start=today).date_at(campaign.clock % MINUTE - campaign.clock)
    return replace(calendar, start=start, first_weekday=_first_weekday(calendar, today, wanted))


def in_words(calendar: Calendar, clock: int) -> str:
    return f"{calendar.show_with_weekday(clock)} ({year_in_words(calendar)})"


def year_in_words(calendar: Calendar) -> str:
    if not calendar.months:
        return "Gregorian"
    common, leap = calendar.years.lengths
    months = sum(not month.is_named_day for month in calendar.months)
    words = f"{count(months, 'month')}, {count(common, 'day')}"
    if calendar.leap_every:
        words += f", and {leap:,} every {count(calendar.leap_every[0], 'year')}"
    for exception, every in zip(("not", "again") * 2, calendar.leap_every[1:], strict=False):
        words += f", but {exception} every {every:,}"
    return words


def _first_weekday(calendar: Calendar, today: Date, wanted: Mapping[str, Any]) -> int:
    if not calendar.weekdays:
        return 0
    names = [name.casefold() for name in calendar.weekdays]
    typed = wanted["weekday"].casefold() or names[0]
    if typed not in names:
        raise BadValue("weekday", f"“{wanted['weekday']}” is not one of the weekdays above.")
    return (names.index(typed) - calendar.weekday_number(today)) % len(names)
