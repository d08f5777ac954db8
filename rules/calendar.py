"""Game time. A clock counts whole seconds from a campaign's start, and a calendar gives each count its date."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from rules import limits
from rules.numbers import count
from rules.years import GREGORIAN, GREGORIAN_WEEK, Month, Years

ROUND = 12
MINUTE = 60
HOUR = 60 * MINUTE
NIGHT = 8 * HOUR
DAY = 24 * HOUR
# The hour of the day matters only for what is nearer than this.
NEAR = 2 * DAY
UNITS = {"seconds": 1, "rounds": ROUND, "minutes": MINUTE, "hours": HOUR, "days": DAY}
LONGEST_PASS = limits.PASS_YEARS * 36_525 * DAY // 100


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
    """Gregorian if it has no months of its own. In `era`, a run of # stands for the year: "2R###" gives 2R066.

    Year 1 begins on the weekday numbered `first_weekday`, from 0.
    """

    start: Date = Date(1000, 1, 1, 8)
    months: tuple[Month, ...] = ()
    era: str = "#"
    leap_every: tuple[int, ...] = ()
    weekdays: tuple[str, ...] = ()
    first_weekday: int = 0

    @cached_property
    def years(self) -> Years:
        return Years(self.months, self.leap_every) if self.months else GREGORIAN

    @property
    def week(self) -> tuple[str, ...]:
        """Empty for a calendar of its own that names no weekdays."""
        return self.weekdays or (() if self.months else GREGORIAN_WEEK)

    @property
    def days_a_week(self) -> int:
        return len(self.week or GREGORIAN_WEEK)

    def month_of(self, when: Date) -> Month:
        return self.years.months[when.month - 1]

    def date_at(self, clock: int) -> Date:
        days, seconds = divmod(self._start_seconds + clock, DAY)
        return Date(*self.years.day_numbered(days), seconds // HOUR, seconds % HOUR // MINUTE, seconds % MINUTE)

    def clock_at(self, when: Date) -> int:
        return self._seconds_to(when) - self._start_seconds

    def clock_near(self, when: Date) -> int:
        """A date that its year lacks, such as a leap day, gives the last day before it."""
        return self.clock_at(replace(when, day=min(when.day, self.years.days_in(when.year, when.month))))

    def months_later(self, clock: int, months: int) -> int:
        """The same day of that month. A named day counts as the last day of the month before it."""
        when = self.date_at(clock)
        numbers = [number for number, month in enumerate(self.years.months, 1) if not month.is_named_day]
        years, index = divmod(sum(number <= when.month for number in numbers) - 1 + months, len(numbers))
        later = replace(when, year=when.year + years, month=numbers[index])
        if self.month_of(when).is_named_day:
            later = replace(later, day=self.years.days_in(later.year, later.month))
        return self.clock_near(later)

    def weekday_number(self, when: Date) -> int:
        """For a named day, which has no weekday, it is that of the next day that has."""
        days = self.years.without_named_days.number_of(when.year, when.month, when.day)
        return (self.first_weekday + days) % self.days_a_week

    def weekday(self, clock: int) -> str:
        when = self.date_at(clock)
        return self.week[self.weekday_number(when)] if self.week and not self.month_of(when).is_named_day else ""

    def show_year(self, year: int) -> str:
        return re.sub("#+", lambda run: f"{year:0{len(run[0])}}", self.era, count=1)

    def show_day_of_year(self, clock: int) -> str:
        return self._day_of_year(self.date_at(clock))

    def show_day(self, clock: int) -> str:
        when = self.date_at(clock)
        return f"{self._day_of_year(when)} {self.show_year(when.year)}"

    def show_time(self, clock: int) -> str:
        minutes, second = divmod((self._start_seconds + clock) % DAY, MINUTE)
        return f"{minutes // 60:02}:{minutes % 60:02}" + (f":{second:02}" if second else "")

    def show(self, clock: int) -> str:
        return f"{self.show_day(clock)}, {self.show_time(clock)}"

    def show_with_weekday(self, clock: int) -> str:
        return ", ".join(filter(None, (self.weekday(clock), self.show(clock))))

    def show_due(self, clock: int, now: int) -> str:
        """A time to come, rounded up so that whoever waits until then finds it done: to the minute, or to the day."""
        if clock - now < NEAR:
            return self.show(_rounded_up(clock, MINUTE))
        return self.show_day(_rounded_up(self._start_seconds + clock, DAY) - self._start_seconds)

    def show_past(self, clock: int, now: int) -> str:
        return self.show(clock - clock % MINUTE) if now - clock < NEAR else self.show_day(clock)

    def _day_of_year(self, when: Date) -> str:
        month = self.month_of(when)
        return month.name if month.is_named_day else f"{when.day} {month.name}"

    @cached_property
    def _start_seconds(self) -> int:
        return self._seconds_to(self.start)

    def _seconds_to(self, when: Date) -> int:
        days = self.years.number_of(when.year, when.month, when.day)
        return days * DAY + when.hour * HOUR + when.minute * MINUTE + when.second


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


def show_roughly(seconds: int) -> str:
    """In one unit, rounded up: for a wait that nobody times to the minute."""
    unit, length = ("day", DAY) if seconds >= NEAR else ("hour", HOUR) if seconds >= 2 * HOUR else ("minute", MINUTE)
    return count(_rounded_up(seconds, length) // length, unit)


def _rounded_up(seconds: int, unit: int) -> int:
    return -(-seconds // unit) * unit
