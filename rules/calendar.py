"""Game time. A clock counts whole seconds from a campaign's start, and a calendar gives each count its date."""

import calendar as gregorian
import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from rules import limits
from rules.numbers import count

ROUND = 12
MINUTE = 60
HOUR = 60 * MINUTE
NIGHT = 8 * HOUR
DAY = 24 * HOUR
# The hour of the day matters only for what is nearer than this.
NEAR = 2 * DAY
UNITS = {"seconds": 1, "rounds": ROUND, "minutes": MINUTE, "hours": HOUR, "days": DAY}
LONGEST_PASS = limits.PASS_YEARS * 36_525 * DAY // 100

# The Gregorian calendar repeats every 400 years, which lets `date` serve for any year at all.
_CYCLE_YEARS = 400
_CYCLE_DAYS = 146_097


@dataclass(frozen=True)
class Month:
    name: str
    days: int


@dataclass(frozen=True, order=True)
class Date:
    year: int
    month: int = 1
    day: int = 1
    hour: int = 0
    minute: int = 0
    second: int = 0


@dataclass(frozen=True)
class Calendar:
    """Gregorian if it has no months of its own. In `era`, a run of # stands for the year: "2R###" gives 2R066."""

    start: Date = Date(1000, 1, 1, 8)
    months: tuple[Month, ...] = ()
    era: str = "#"

    @cached_property
    def month_names(self) -> tuple[str, ...]:
        return tuple(month.name for month in self.months) or tuple(gregorian.month_name[1:])

    def days_in(self, year: int, month: int) -> int:
        if self.months:
            return self.months[month - 1].days
        return gregorian.monthrange(year % _CYCLE_YEARS + _CYCLE_YEARS, month)[1]

    def date_at(self, clock: int) -> Date:
        days, seconds = divmod(self._start_seconds + clock, DAY)
        return Date(*self._day_numbered(days), seconds // HOUR, seconds % HOUR // MINUTE, seconds % MINUTE)

    def clock_at(self, when: Date) -> int:
        return self._seconds_to(when) - self._start_seconds

    def show_day(self, clock: int) -> str:
        when = self.date_at(clock)
        year = re.sub("#+", lambda run: f"{when.year:0{len(run[0])}}", self.era, count=1)
        return f"{when.day} {self.month_names[when.month - 1]} {year}"

    def show_time(self, clock: int) -> str:
        when = self.date_at(clock)
        return f"{when.hour:02}:{when.minute:02}" + (f":{when.second:02}" if when.second else "")

    def show(self, clock: int) -> str:
        return f"{self.show_day(clock)}, {self.show_time(clock)}"

    def show_due(self, clock: int, now: int) -> str:
        """A time to come, rounded up so that whoever waits until then finds it done: to the minute, or to the day."""
        if clock - now < NEAR:
            return self.show(_rounded_up(clock, MINUTE))
        return self.show_day(_rounded_up(self._start_seconds + clock, DAY) - self._start_seconds)

    def show_past(self, clock: int, now: int) -> str:
        return self.show(clock - clock % MINUTE) if now - clock < NEAR else self.show_day(clock)

    @cached_property
    def _start_seconds(self) -> int:
        return self._seconds_to(self.start)

    @cached_property
    def _days_a_year(self) -> int:
        return sum(month.days for month in self.months)

    def _seconds_to(self, when: Date) -> int:
        if self.months:
            earlier_months = sum(month.days for month in self.months[: when.month - 1])
            days = (when.year - 1) * self._days_a_year + earlier_months + when.day - 1
        else:
            cycles, year = divmod(when.year - 1, _CYCLE_YEARS)
            days = cycles * _CYCLE_DAYS + date(year + 1, when.month, when.day).toordinal() - 1
        return days * DAY + when.hour * HOUR + when.minute * MINUTE + when.second

    def _day_numbered(self, days: int) -> tuple[int, int, int]:
        if not self.months:
            cycles, days = divmod(days, _CYCLE_DAYS)
            found = date.fromordinal(days + 1)
            return cycles * _CYCLE_YEARS + found.year, found.month, found.day
        years, days = divmod(days, self._days_a_year)
        month = 0
        while days >= self.months[month].days:
            days -= self.months[month].days
            month += 1
        return years + 1, month + 1, days + 1


def show_duration(seconds: int) -> str:
    """Its two largest units, such as "3 days, 4 hours"."""
    parts: list[tuple[int, str]] = []
    for unit, length in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        number, seconds = divmod(seconds, length)
        if number or parts:
            parts.append((number, unit))
    return ", ".join(count(number, unit) for number, unit in parts[:2] if number) or "no time"


def show_wait(seconds: int) -> str:
    """A duration to wait, rounded up to the smaller of the two units that are shown."""
    unit = HOUR if seconds >= DAY else MINUTE if seconds >= HOUR else 1
    return show_duration(_rounded_up(seconds, unit))


def _rounded_up(seconds: int, unit: int) -> int:
    return -(-seconds // unit) * unit
