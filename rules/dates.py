"""Reads a date as someone types it, on any calendar."""

import re

from rules.calendar import Calendar, Date

LAST_YEAR = 999_999
_LONGEST_TYPED = 300

_TIME = re.compile(r"(?P<rest>.*?)[ ,t]+(?:at )?(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d))?")
_YEAR_FIRST = re.compile(r"(?P<year>\d{3,6})-(?P<month>\d{1,3})-(?P<day>\d{1,4})")
_DAY = r"(?P<day>\d{1,4})(?:st|nd|rd|th|\.)?"


def read_date(calendar: Calendar, typed: str) -> Date:
    """Such as "12 May 1372, 14:30", "May 12, 1372" or "1372-05-12". Raises ValueError, with an example."""
    text = _plain(typed[:_LONGEST_TYPED])
    time = (0, 0, 0)
    if timed := _TIME.fullmatch(text):
        text = timed["rest"]
        time = (int(timed["hour"]), int(timed["minute"]), int(timed["second"] or 0))
    found = _day_in(calendar, text) if len(typed) <= _LONGEST_TYPED else None
    if found is None:
        raise ValueError(f"Type a date such as {calendar.show_day(0)}, with a time such as 14:30 if you want one.")
    year, month, day = found
    if not 1 <= month <= len(calendar.month_names):
        raise ValueError(f"The months run from 1 to {len(calendar.month_names)}.")
    if not 1 <= day <= calendar.days_in(year, month):
        raise ValueError(f"{calendar.month_names[month - 1]} has {calendar.days_in(year, month)} days in that year.")
    if time[0] > 23 or max(time[1:]) > 59:
        raise ValueError("A time runs from 00:00 to 23:59.")
    return Date(year, month, day, *time)


def _day_in(calendar: Calendar, text: str) -> tuple[int, int, int] | None:
    if numeric := _YEAR_FIRST.fullmatch(text):
        return int(numeric["year"]), int(numeric["month"]), int(numeric["day"])
    before, after = (re.escape(part.strip()) for part in re.split("#+", _plain(calendar.era), maxsplit=1))
    year = rf"(?:{before} ?)?(?P<year>-?\d{{1,{len(str(LAST_YEAR))}}})(?: ?{after})?"
    months = _month_numbers(calendar)
    month = f"(?P<month>{'|'.join(map(re.escape, months))})"
    for order in (rf"{_DAY} (?:of )?{month},? {year}", rf"{month} {_DAY},? {year}"):
        if found := re.fullmatch(order, text):
            return int(found["year"]), months[found["month"]], int(found["day"])
    return None


def _month_numbers(calendar: Calendar) -> dict[str, int]:
    """By whole name, and by the first three letters where those tell a month from the rest."""
    names = [_plain(name) for name in calendar.month_names]
    starts = [name[:3] for name in names]
    short = {start: number for number, start in enumerate(starts, 1) if starts.count(start) == 1}
    return short | {name: number for number, name in enumerate(names, 1)}


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
