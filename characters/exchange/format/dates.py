"""A calendar and its dates in a file."""

import re
from typing import Annotated, Any

from campaign.options.bounds import MOST_DAYS, MOST_MONTHS
from characters.exchange.format.schema_from_dataclass import mirror, several
from characters.exchange.format.values import Between, Line, Name
from rules.calendar import Calendar, Date, Month


def check_date(calendar: Calendar, date: Date, field: str) -> None:
    if date.month > len(calendar.month_names):
        raise ValueError(f"{field}.month: the months run from 1 to {len(calendar.month_names)}")
    if date.day > (days := calendar.days_in(date.year, date.month)):
        raise ValueError(f"{field}.day: {calendar.month_names[date.month - 1]} has {days} days in that year")


def _usable(calendar: Calendar) -> Calendar:
    if len(re.findall("#+", calendar.era)) != 1:
        raise ValueError("era: this needs one run of #, where the year's number goes")
    if len({month.name.casefold() for month in calendar.months}) < len(calendar.months):
        raise ValueError("months: each needs a name of its own")
    check_date(calendar, calendar.start, "start")
    return calendar


_Days = Annotated[int, Between(1, MOST_DAYS)]
_Sixtieths = Annotated[int, Between(0, 59)]
GameDate: Any = mirror(
    Date,
    year=Annotated[int, Between(-(10**7), 10**7)],
    month=Annotated[int, Between(1, MOST_MONTHS)],
    day=_Days,
    hour=Annotated[int, Between(0, 23)],
    minute=_Sixtieths,
    second=_Sixtieths,
)
GameCalendar: Any = mirror(
    Calendar, _usable, start=GameDate, months=several(mirror(Month, name=Name, days=_Days), MOST_MONTHS), era=Line
)
