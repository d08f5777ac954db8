"""A row for each part that was hurt, on one axis of time. The top of a row is that day's maximum."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from characters.access import CharacterAccess
from characters.chart import readings
from characters.chart.readings import Losses
from characters.health.axis import Axis
from characters.health.prognosis import Prognosis
from characters.ledger.past import Numbers
from characters.models import Injury
from characters.sheet import Sheet
from rules.actions import Part
from rules.calendar import DAY
from rules.numbers import show

SPANS = {"bout": "Latest", "year": "A year", "all": "All"}
# Lines are drawn this wide, as on paper, and stretched to fit a screen.
WIDTH = 680
TOP = 16
# A row's name stands above its plot, and a mark may hang below it.
ABOVE = 26
BELOW = 10
SAMPLES = 72
MOST_IN_A_BOUT = 20
MOST_MARKS = 8
# In percent of the axis: what is nearer than this would overlap on a phone.
APART = 6
# An instant, the maximum then, and what had been lost.
Point = tuple[int, int, int]


class Taken(NamedTuple):
    """A wound, by the columns of its Injury row."""

    taken_at: int
    healed_at: int | None
    part: Part
    points: int
    left: int
    permanent: int
    number: int


@dataclass
class Mark:
    """Wounds to one part that were taken close together, and the key's number for them."""

    wounds: list[Taken]
    number: int = 0

    @property
    def at(self) -> int:
        return self.wounds[-1].taken_at

    @property
    def points(self) -> int:
        return sum(each.points for each in self.wounds)


class Dot(NamedTuple):
    """A point that leads to the sheet as it was. `x` is a percentage."""

    at: int
    x: float
    y: float
    reading: str
    number: int


class Chart:
    """Of someone who has been wounded. `sheet` is theirs as the reader may know it."""

    width = WIDTH
    spans = SPANS

    def __init__(
        self, character_access: CharacterAccess, sheet: Sheet, span: str, *, with_secrets: bool, is_wide: bool
    ) -> None:
        self.character = character = character_access.character
        self.sheet = sheet
        self.span = span if span in SPANS else "bout"
        self.prognosis = Prognosis(sheet)
        self.axis = self._axis()
        start = self.axis.start
        end = self.axis.end
        self.until = min(end, sheet.clock)
        in_view = character.injuries.exclude(healed_at__lt=start).order_by("taken_at", "number")
        self.wounds = [
            Taken(at, healed_at, Part(part) if sheet.health.has_parts else Part.BODY, *rest)
            for at, healed_at, part, *rest in in_view.values_list(*Taken._fields)
        ]
        turns = {at for each in self.wounds for at in (each.taken_at, each.healed_at) if at}
        instants = sorted({*range(start, end, (end - start) // SAMPLES), *turns, *self._due, self.until, end})
        numbers = Numbers(character)
        self.past = readings.past_losses(character, numbers, start, self.until, instants)
        self.maxima = readings.maxima(character_access, sheet, numbers, start, with_secrets=with_secrets)
        cares = dict.fromkeys([sheet.state.under_care, True]) if self._due else {}
        self.futures = [readings.future_losses(sheet, instants, care=care) for care in cares]
        hurt = [part for part in Part if any(each.part is part for each in self.wounds)]
        self.plot = max(56, (240 if is_wide else 110) // max(len(hurt), 2))
        self.row_height = ABOVE + self.plot + BELOW
        self.rows = [PartRow(self, part, TOP + self.row_height * place) for place, part in enumerate(hurt)]
        self.height = TOP + self.row_height * len(self.rows) + 14

    @cached_property
    def _due(self) -> list[int]:
        """When the open wounds will have healed as far as they can, as things stand."""
        if not (self.sheet.health.wounds and self.prognosis.can_heal and self.character.on_the_clock):
            return []
        return [each.at for each in self.prognosis.outlook.wounds.values() if each.at and each.at > self.sheet.clock]

    def _axis(self) -> Axis:
        calendar = self.character.campaign.calendar
        now = self.sheet.clock
        latest = self.character.injuries.order_by("-taken_at").values_list(*Taken._fields)
        last = max(self._due, default=now)
        if self.span == "year":
            return Axis.around(calendar, now - 365 * DAY, last)
        if self.span == "all":
            return Axis.around(calendar, Taken(*latest.reverse()[0]).taken_at, last)
        bout: list[Taken] = []
        for wound in map(Taken._make, latest[:MOST_IN_A_BOUT]):
            # Permanent points never close, and would make one bout of a whole life.
            still_healing = wound.healed_at is None and wound.left > wound.permanent
            if not bout or still_healing or (wound.healed_at or wound.taken_at) >= bout[-1].taken_at - DAY:
                bout.append(wound)
        last = max(last if each.healed_at is None else each.healed_at for each in bout)
        return Axis.around(calendar, bout[-1].taken_at, last)

    @property
    def today(self) -> float | None:
        return self.axis.percent(self.sheet.clock) if self.sheet.clock <= self.axis.end else None

    @property
    def names_at(self) -> float:
        """Each row's name stands clear of today's line."""
        return round(self.today + 2, 2) if self.today is not None and self.today < 40 else 0

    @cached_property
    def unknown_until(self) -> int | None:
        """The end of the time in which they were hurt and their maximum is not on record."""
        pairs = zip(self.maxima, self.maxima[1:], strict=False)
        until = max((at for (_, known), (at, _) in pairs if not known), default=None)
        return until if until is not None and self.wounds and self.wounds[0].taken_at < until else None

    @property
    def unknown_width(self) -> float:
        return 0 if self.unknown_until is None else self.axis.percent(self.unknown_until)

    @cached_property
    def marks(self) -> list[Mark]:
        """The worst few, by date."""
        marks: list[Mark] = []
        for row in self.rows:
            groups: list[Mark] = []
            for wound in (each for each in row.wounds if each.taken_at >= self.axis.start):
                if self.past and groups and wound.taken_at - groups[-1].wounds[0].taken_at < DAY:
                    groups[-1].wounds.append(wound)
                else:
                    groups.append(Mark([wound]))
            clear: list[Mark] = []
            for mark in sorted(groups, key=lambda mark: -mark.points)[: 10 * MOST_MARKS]:
                if all(abs(self.axis.percent(mark.at) - self.axis.percent(each.at)) > APART for each in clear):
                    clear.append(mark)
            marks += clear
        worst = sorted(sorted(marks, key=lambda mark: -mark.points)[:MOST_MARKS], key=lambda mark: mark.at)
        return [Mark(mark.wounds, number) for number, mark in enumerate(worst, 1)]

    @property
    def key(self) -> list[tuple[Mark, list[Injury], int]]:
        """Each mark, with the rows of its worst wounds and how many more it has."""
        named = [sorted(mark.wounds, key=lambda each: -each.points)[:3] for mark in self.marks]
        wanted = [each.number for wounds in named for each in wounds]
        rows = {row.number: row for row in self.character.injuries.filter(number__in=wanted)}
        return [
            (mark, [rows[each.number] for each in wounds if each.number in rows], len(mark.wounds) - len(wounds))
            for mark, wounds in zip(self.marks, named, strict=True)
        ]


class PartRow:
    """One part's line, scale and marks."""

    def __init__(self, chart: Chart, part: Part, top: int) -> None:
        self._chart = chart
        self.part = part
        self.top = top
        sheet = chart.sheet
        self.name = sheet.shape.name_of(part) if sheet.health.has_parts else sheet.health.pools[0].name
        self.wounds = [each for each in chart.wounds if each.part is part]
        self._instants = [at for at, _ in chart.maxima]
        # Where it is not on record, what was lost hangs from the next one that is, with no scale.
        self._maxima: list[int] = []
        for _, known in reversed(chart.maxima):
            self._maxima.insert(0, known[part] if known else self._maxima[0])
        self.maximum = self._maximum_at(sheet.clock)
        self.score = self.maximum - sum(each.left for each in self.wounds)
        self._shapes = [self._points(chart.past, chart.until)] if chart.past else list(self._spikes())
        self._past = [point for shape in self._shapes for point in shape]
        self._futures = [self._points(each, chart.axis.end) for each in chart.futures if each[0][1][part]]
        self._ceiling = self._points([(chart.axis.start, {part: 0})], chart.axis.end)
        self._high = max(maximum for _, maximum, _ in self._ceiling)
        self._low = min(0, *(maximum - lost for each in (self._past, *self._futures) for _, maximum, lost in each))

    def _maximum_at(self, clock: int) -> int:
        return self._maxima[max(bisect_right(self._instants, clock) - 1, 0)]

    def _points(self, losses: Losses, end: int) -> list[Point]:
        """In steps, since points go and return whole. A new maximum is a step of its own, so it hides no hit."""
        start, opening = losses[0]
        lost = opening[self.part]
        points = [(start, self._maximum_at(start), lost)]
        arriving = {at: then[self.part] for at, then in reversed(losses)}
        changes = [(at, None) for at in self._instants if start < at <= end]
        for at, then in sorted([*changes, *losses], key=lambda each: each[0]):
            lost = min(lost, arriving.get(at, lost)) if then is None else then[self.part]
            if (point := (at, self._maximum_at(at), lost))[1:] != points[-1][1:]:
                points += [(at, *points[-1][1:]), point]
        return [*points, (end, *points[-1][1:])]

    def _spikes(self) -> Iterator[list[Point]]:
        """For a crowded span: the worst wound of each sliver of it, from its day to the day on which it healed."""
        chart = self._chart
        for _, close in groupby(self.wounds, key=lambda each: int(chart.axis.percent(each.taken_at))):
            worst = max(close, key=lambda each: each.points)
            end = chart.until if worst.healed_at is None else worst.healed_at
            corners = (worst.taken_at, 0), (worst.taken_at, worst.points), (end, worst.left)
            yield [(at, self._maximum_at(at), lost) for at, lost in corners]

    def _y(self, score: int) -> float:
        return round(ABOVE + self._chart.plot * (self._high - score) / (self._high - self._low), 1)

    def _line(self, points: Iterable[Point]) -> str:
        percent = self._chart.axis.percent
        return " ".join(f"{percent(at) * WIDTH / 100:.1f},{self._y(most - lost)}" for at, most, lost in points)

    def _drawn(self, points: list[Point]) -> dict[str, str]:
        above = [(at, maximum, 0) for at, maximum, _ in reversed(points)]
        return {"line": self._line(points), "area": self._line([*points, *above])}

    @property
    def shapes(self) -> list[dict[str, str]]:
        return [self._drawn(each) for each in self._shapes]

    @property
    def futures(self) -> list[dict[str, str]]:
        return [self._drawn(each) for each in self._futures]

    @property
    def ceiling(self) -> str:
        return self._line(self._ceiling)

    @property
    def ticks(self) -> Iterator[tuple[int, float]]:
        """0, the maxima and the lowest score, as far as there is room for them."""
        lowest = min((most - lost for at, most, lost in self._past if self._is_known(at)), default=0)
        shown: list[float] = []
        for score in (self._high, 0, lowest, min(maximum for _, maximum, _ in self._ceiling)):
            if all(abs(self._y(score) - other) > 11 for other in shown):
                shown.append(self._y(score))
                yield score, shown[-1]

    def _is_known(self, at: int) -> bool:
        return self._chart.unknown_until is None or at >= self._chart.unknown_until

    def _dot(self, at: int, maximum: int, lost: int, number: int = 0) -> Dot:
        reading = f"{show(maximum - lost)} of {maximum}" if self._is_known(at) else f"{lost} lost"
        return Dot(at, self._chart.axis.percent(at), self._y(maximum - lost), reading, number)

    @property
    def marks(self) -> Iterator[Dot]:
        """Each at the lowest point of its instant."""
        for mark in self._chart.marks:
            if mark.wounds[0].part is self.part:
                lost = max((lost for at, _, lost in self._past if at == mark.at), default=mark.points)
                yield self._dot(mark.at, self._maximum_at(mark.at), lost, mark.number)

    @property
    def dots(self) -> list[Dot]:
        """Where the line turns, no nearer each other than can be pointed at."""
        turns = self._past[2:-1:2] if self._chart.past else []
        return [self._dot(*each) for each in {self._chart.axis.percent(each[0]) // 2: each for each in turns}.values()]


def chart_of(
    character_access: CharacterAccess, sheet: Sheet, span: str = "", *, with_secrets: bool, is_wide: bool = False
) -> Chart | None:
    """None for someone who was never wounded."""
    was_wounded = character_access.character.injuries.exists()
    return Chart(character_access, sheet, span, with_secrets=with_secrets, is_wide=is_wide) if was_wounded else None
