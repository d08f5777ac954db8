"""A stretch of game time laid across a drawing, for the healing chart and the sick list."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.calendar import DAY, HOUR, MINUTE, NEAR, Calendar

MOST_TICKS = 7
_MARGIN = 0.03


@dataclass(frozen=True)
class Axis:
    calendar: Calendar
    start: int
    end: int

    @classmethod
    def around(cls, calendar: Calendar, first: int, last: int) -> "Axis":
        """With a little room on either side."""
        last = max(last, first + HOUR)
        margin = round((last - first) * _MARGIN)
        return cls(calendar, first - margin, last + margin)

    def percent(self, clock: int) -> float:
        return round(min(max(100 * (clock - self.start) / (self.end - self.start), 0), 100), 2)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """Round hours, days, months or years, clear of the edges."""
        inside = [(x, label) for at, label in self._round_dates() if 5 < (x := self.percent(at)) < 95]
        return inside[:: -(-len(inside) // MOST_TICKS) or 1]

    def _round_dates(self) -> Iterable[tuple[int, str]]:
        calendar = self.calendar
        length = self.end - self.start
        first = replace(calendar.date_at(self.start), hour=0, minute=0, second=0)
        if length <= NEAR:
            instants = range(calendar.clock_at(first), self.end, HOUR if length > 3 * HOUR else 15 * MINUTE)
            return ((at, calendar.show_time(at)) for at in instants)
        if length <= 100 * DAY:
            return ((at, calendar.show_day_of_year(at)) for at in range(calendar.clock_at(first), self.end, DAY))
        years = range(first.year, calendar.date_at(self.end).year + 1)
        if len(years) > 3:
            shown = years[:: len(years) // 100 + 1]
            return ((calendar.clock_at(replace(first, year=y, month=1, day=1)), calendar.show_year(y)) for y in shown)
        months = [
            (number, month.name) for number, month in enumerate(calendar.years.months, 1) if not month.is_named_day
        ]
        return (
            (
                calendar.clock_at(replace(first, year=year, month=number, day=1)),
                f"{name} {calendar.show_year(year)}" if length > 400 * DAY else name,
            )
            for year in years
            for number, name in months
        )
