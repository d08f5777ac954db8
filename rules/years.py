"""How a calendar divides its years. Days are numbered from 0, the first day of year 1, and a year 0 comes before it."""

import calendar as gregorian
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate


@dataclass(frozen=True)
class Month:
    """It has `leap_days` more in a leap year. A named day stands between the months, and outside the week."""

    name: str
    days: int
    leap_days: int = 0
    is_named_day: bool = False


@dataclass(frozen=True)
class Years:
    """Each number of `leap_every` is an exception to the one before: 4, 100, 400 is the Gregorian rule."""

    months: tuple[Month, ...]
    leap_every: tuple[int, ...] = ()

    def is_leap(self, year: int) -> bool:
        return self._leap_years_before(year + 1) > self._leap_years_before(year)

    def days_in(self, year: int, month: int) -> int:
        starts = self._month_starts[self.is_leap(year)]
        return starts[month] - starts[month - 1]

    def number_of(self, year: int, month: int = 1, day: int = 1) -> int:
        return self._first_day_of(year) + self._month_starts[self.is_leap(year)][month - 1] + day - 1

    def day_numbered(self, number: int) -> tuple[int, int, int]:
        cycle = max(self.leap_every, default=1)
        # Years of the average length give a guess, which the leap days may have put a little out.
        year = number * cycle // self._first_day_of(cycle + 1) + 1
        while self._first_day_of(year + 1) <= number:
            year += 1
        while (day := number - self._first_day_of(year)) < 0:
            year -= 1
        starts = self._month_starts[self.is_leap(year)]
        month = bisect_right(starts, day)
        return year, month, day - starts[month - 1] + 1

    @cached_property
    def without_named_days(self) -> "Years":
        """These years as the week runs through them."""
        months = (Month(each.name, 0) if each.is_named_day else each for each in self.months)
        return replace(self, months=tuple(months))

    @cached_property
    def lengths(self) -> tuple[int, int]:
        """Of a common year, and of a leap year."""
        return self._month_starts[False][-1], self._month_starts[True][-1]

    @cached_property
    def _month_starts(self) -> dict[bool, list[int]]:
        return {
            leap: [0, *accumulate(month.days + leap * month.leap_days for month in self.months)]
            for leap in (False, True)
        }

    def _first_day_of(self, year: int) -> int:
        common, leap = self.lengths
        return (year - 1) * common + self._leap_years_before(year) * (leap - common)

    def _leap_years_before(self, year: int) -> int:
        found = 0
        for every in reversed(self.leap_every):
            found = (year - 1) // every - found
        return found


GREGORIAN = Years(
    tuple(
        Month(gregorian.month_name[number], gregorian.monthrange(1, number)[1], leap_days=int(number == 2))
        for number in range(1, 13)
    ),
    leap_every=(4, 100, 400),
)
GREGORIAN_WEEK = tuple(gregorian.day_name)
