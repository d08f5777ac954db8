"""Reads a date as someone types it, on any calendar."""

import re
from collections.abc import Iterable

from rules.calendar import Calendar, Date
from rules.numbers import count

LAST_YEAR = 999_999
_LONGEST_TYPED = 300

_TIME = re.compile(r"(?P<rest>.*?)(?:[ ,]+(?:at )?|(?<=\d)t)(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d))?")
_YEAR_FIRST = re.compile(r"(?P<year>-?\d{3,6})-(?P<month>\d{1,3})-(?P<day>\d{1,4})")
_DAY = r"(?P<day>\d{1,4})(?:st|nd|rd|th|\.)?"


def read_date(calendar: Calendar, typed: str) -> Date:
    """Such as "12 May 1372, 14:30", "May 12, 1372" or "1372-05-12". Raises ValueError, with an example."""
    text = plain(typed[:_LONGEST_TYPED])
    time = (0, 0, 0)
    if timed := _TIME.fullmatch(text):
        text = timed["rest"]
        time = (int(timed["hour"]), int(timed["minute"]), int(timed["second"] or 0))
    found = _day_in(calendar, text) if len(typed) <= _LONGEST_TYPED else None
    if found is None:
        raise ValueError(f"Type a date such as {calendar.show_day(0)}, with a time such as 14:30 if you want one.")
    if time[0] > 23 or max(time[1:]) > 59:
        raise ValueError("A time runs from 00:00 to 23:59.")
    when = Date(*found, *time)
    check_day(calendar, when)
    return when


def check_day(calendar: Calendar, when: Date) -> None:
    """Raises ValueError if the calendar has no such day."""
    if not 1 <= when.month <= len(calendar.years.months):
        raise ValueError(f"The months run from 1 to {len(calendar.years.months)}.")
    name = calendar.month_of(when).name
    days = calendar.years.days_in(when.year, when.month)
    if not days:
        raise ValueError(f"{name} comes only in leap years, and {calendar.show_year(when.year)} is not one.")
    if not 1 <= when.day <= days:
        raise ValueError(f"{name} has {count(days, 'day')} in that year.")


def _day_in(calendar: Calendar, text: str) -> tuple[int, int, int] | None:
    if numeric := _YEAR_FIRST.fullmatch(text):
        return int(numeric["year"]), int(numeric["month"]), int(numeric["day"])
    before, after = (re.escape(part.strip()) for part in re.split("#+", plain(calendar.era), maxsplit=1))
    digits = rf"(?P<year>-?\d{{1,{len(str(LAST_YEAR))}}})"
    months = _month_numbers(calendar)
    month = f"(?P<month>{_any_of(months)})"
    named_day = f"(?P<month>{_any_of(plain(each.name) for each in calendar.months if each.is_named_day)})"
    weekday = f"(?:(?:{_any_of(map(plain, calendar.week))}),? )??"
    # The year as it is shown comes first, since an era's own digits could be taken for part of it.
    for year in (rf"{before} ?{digits} ?{after}", rf"(?:{before} ?)?{digits}(?: ?{after})?"):
        for day in (rf"{_DAY} (?:of )?{month}", named_day, rf"{month} {_DAY}"):
            if (found := re.fullmatch(f"{weekday}{day},? {year}", text)) and found["month"]:
                return int(found["year"]), months[found["month"]], int(found.groupdict().get("day", 1))
    return None


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, words))


def _month_numbers(calendar: Calendar) -> dict[str, int]:
    """By whole name, and by the first three letters where those tell a month from the rest."""
    names = [plain(month.name) for month in calendar.years.months]
    starts = [name[:3] for name in names]
    short = {start: number for number, start in enumerate(starts, 1) if starts.count(start) == 1}
    return short | {name: number for number, name in enumerate(names, 1)}


def plain(text: str) -> str:
    """As dates are compared."""
    return " ".join(text.casefold().split())
