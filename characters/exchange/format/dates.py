"""A calendar and its dates in a file."""

from typing import Annotated, Any

from campaign.refusals import BadValue
from characters.calendars import bounds
from characters.exchange.format.schema_from_dataclass import mirror, several
from characters.exchange.format.values import Between, Line, Name
from rules.calendar import Calendar, Date
from rules.dates import check_day
from rules.years import Month


def check_date(calendar: Calendar, date: Date, field: str) -> None:
    try:
        check_day(calendar, date)
    except ValueError as error:
        raise ValueError(f"{field}: {str(error).removesuffix('.')}") from error


def _usable(calendar: Calendar) -> Calendar:
    try:
        bounds.check_calendar(calendar)
    except BadValue as refusal:
        raise ValueError(f"{refusal.name}: {str(refusal).removesuffix('.')}") from refusal
    check_date(calendar, calendar.start, "start")
    return calendar


_Days = Annotated[int, Between(0, bounds.MOST_DAYS)]
_Sixtieths = Annotated[int, Between(0, 59)]
GameDate: Any = mirror(
    Date,
    year=Annotated[int, Between(-(10**7), 10**7)],
    month=Annotated[int, Between(1, bounds.MOST_MONTHS)],
    day=Annotated[int, Between(1, bounds.MOST_DAYS)],
    hour=Annotated[int, Between(0, 23)],
    minute=_Sixtieths,
    second=_Sixtieths,
)
GameCalendar: Any = mirror(
    Calendar,
    _usable,
    start=GameDate,
    months=several(mirror(Month, name=Name, days=_Days, leap_days=_Days), bounds.MOST_MONTHS),
    era=Line,
    weekdays=several(Name, bounds.MOST_WEEKDAYS),
)
