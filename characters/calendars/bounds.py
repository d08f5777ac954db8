"""What a calendar may be, from a form or from a file."""

import re
from collections.abc import Sequence
from itertools import pairwise

from campaign.refusals import BadValue
from rules import limits
from rules.calendar import Calendar
from rules.dates import plain
from rules.years import Month

MOST_MONTHS = 100
MOST_DAYS = 1000
MOST_WEEKDAYS = 100
MOST_LEAP_RULES = 4
LONGEST_LEAP_CYCLE = 10_000


def check_calendar(calendar: Calendar) -> None:
    _check_names("months", [month.name for month in calendar.months], MOST_MONTHS)
    _check_names("weekdays", calendar.weekdays, MOST_WEEKDAYS)
    for month in calendar.months:
        _check_month(month)
    if calendar.months and all(month.is_named_day for month in calendar.months):
        raise BadValue("months", "Put each month's length after its name. A name alone is a day between the months.")
    _check_leap_years(calendar)
    if len(re.findall("#+", calendar.era)) != 1:
        raise BadValue("era", "This needs one run of #, where the year's number goes.")


def _check_names(field: str, names: Sequence[str], most: int) -> None:
    if len(names) > most:
        raise BadValue(field, f"The limit is {most} {field}.")
    as_read = [plain(name) for name in names]
    for name in names:
        if not 1 <= len(name) <= limits.NAME_LENGTH:
            raise BadValue(field, f"A name has from 1 to {limits.NAME_LENGTH} characters.")
        if as_read.count(plain(name)) > 1:
            raise BadValue(field, f"Two {field} are called {name}, so their dates could not be told apart.")


def _check_month(month: Month) -> None:
    if not month.is_named_day:
        if month.days < 1 or not month.days <= month.days + month.leap_days <= MOST_DAYS:
            raise BadValue("months", f"{month.name} needs from 1 to {MOST_DAYS:,} days.")
    elif (month.days, month.leap_days) not in ((1, 0), (0, 1)):
        raise BadValue("months", f"{month.name} is one day. For more, make it a short month, such as “Feast 5”.")
    elif re.search(r"\d", month.name):
        raise BadValue("months", f"“{month.name}” is neither a month, such as “Thaw 30”, nor a name without digits.")


def _check_leap_years(calendar: Calendar) -> None:
    rule = calendar.leap_every
    has_leap_days = any(month.leap_days for month in calendar.months)
    if has_leap_days and not rule:
        raise BadValue("leap_every", "Say how often the leap days come, such as 4 for every fourth year.")
    if rule and not has_leap_days:
        raise BadValue("leap_every", "No month has a leap day. Give it one as “Thaw 30 +1”, or leave this empty.")
    if len(rule) > MOST_LEAP_RULES or not all(1 <= every <= LONGEST_LEAP_CYCLE for every in rule):
        raise BadValue("leap_every", f"The limit is {MOST_LEAP_RULES} numbers, each from 1 to {LONGEST_LEAP_CYCLE:,}.")
    for every, exception in pairwise(rule):
        if exception == every or exception % every:
            raise BadValue("leap_every", f"An exception to every {every} years is a larger multiple of {every}.")
