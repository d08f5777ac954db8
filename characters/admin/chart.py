"""The chart of DP over game time: a row for each part that was hurt, on one axis. Each x is a percentage."""

from dataclasses import dataclass, field, replace

from characters.admin import timeline
from characters.admin.history import Window
from characters.models import Injury
from characters.sheet import Sheet
from rules.actions import Part
from rules.calendar import show_duration

TOP = 24
ROW = 116
PLOT = 80
BOTTOM = 22
# The room that a label needs, at the narrowest that the chart is drawn.
DATE_WIDTH = 19
DURATION_WIDTH = 9


@dataclass(frozen=True)
class Band:
    x: float
    width: float
    is_fight: bool
    date: str
    duration: str

    @property
    def middle(self) -> float:
        return round(self.x + self.width / 2, 2)


@dataclass
class Trace:
    """One line of the chart. `points` and `hits` hold an x and a score."""

    name: str
    maximum: int
    points: list[tuple[float, int]]
    hits: list[tuple[float, int, Injury]] = field(default_factory=list)
    top: int = 0

    @property
    def score(self) -> int:
        return self.points[-1][1]

    @property
    def lowest(self) -> int:
        return min(score for _, score in self.points)

    @property
    def line(self) -> str:
        heights = self._heights([score for _, score in self.points])
        return " ".join(f"{x:.2f},{y}" for (x, _), y in zip(self.points, heights, strict=True))

    @property
    def marks(self) -> list[tuple[str, float, Injury]]:
        heights = self._heights([score for _, score, _ in self.hits])
        return [(f"{x:.2f}", y, injury) for (x, _, injury), y in zip(self.hits, heights, strict=True)]

    @property
    def ticks(self) -> list[tuple[int, float]]:
        """The maximum first. Then 0 and the lowest score, as far as there is room for them."""
        ticks: list[tuple[int, float]] = []
        scores = [self.maximum, 0, self.lowest]
        for score, y in zip(scores, self._heights(scores), strict=True):
            if all(abs(y - other) > 12 for _, other in ticks):
                ticks.append((score, y))
        return ticks

    def _heights(self, scores: list[int]) -> list[float]:
        high, low = max(self.maximum, *(score for _, score in self.points)), min(0, self.lowest)
        return [round(ROW - 12 - PLOT * (score - low) / (high - low), 1) for score in scores]


class Chart:
    row_height = ROW

    def __init__(self, sheet: Sheet, window: Window) -> None:
        self.window = window
        self._sheet = sheet
        stretches = [stretch for episode in window.episodes for stretch in episode]
        readings = [reading for stretch in stretches for reading in stretch.readings]
        opened = window.character.injuries.filter(number__in={each.opens for each in readings if each.opens})
        self._injuries = {injury.number: injury for injury in opened}
        hurt = {reading.part for reading in readings}

        self.bands: list[Band] = []
        self._rows: dict[Part, Trace] = {}
        for part, (name, maximum, score) in _scores(replace(sheet, state=window.state_before)).items():
            if part in hurt or score < maximum:
                self._rows[part] = Trace(name, maximum, [(0, score)], top=TOP + ROW * len(self._rows))
        self._draw(stretches)

    @property
    def rows(self) -> list[Trace]:
        return list(self._rows.values())

    @property
    def hits(self) -> list[Injury]:
        return sorted((injury for row in self.rows for _, _, injury in row.hits), key=lambda injury: injury.number)

    @property
    def height(self) -> int:
        return TOP + ROW * len(self._rows) + BOTTOM

    def _draw(self, stretches: list[timeline.Stretch]) -> None:
        x = 0.0
        total = sum(stretch.weight for stretch in stretches)
        for stretch in stretches:
            width = 100 * stretch.weight / total
            self._label(stretch, x, width)
            for reading, share in zip(stretch.readings, stretch.shares(), strict=True):
                row = self._rows[reading.part]
                at = x + width * share
                gradual = reading.since is not None and not stretch.is_fight
                begins = x + width * stretch.share_at(reading.since or 0) if gradual else at
                row.points += [(max(begins, row.points[-1][0]), row.score), (at, reading.score)]
                if reading.opens and reading.opens in self._injuries:
                    row.hits.append((at, reading.score, self._injuries[reading.opens]))
            x += width
        present = _scores(self._sheet)
        for part, row in self._rows.items():
            # A new maximum moves a score with no outcome to tell of it.
            row.points += [(100, row.score), (100, present[part][2] if self.window.is_latest else row.score)]

    def _label(self, stretch: timeline.Stretch, x: float, width: float) -> None:
        assert self._sheet.calendar is not None
        day = self._sheet.calendar.show_day(stretch.start)
        seconds = stretch.end - stretch.start
        room_for_a_date = x < 100 - DATE_WIDTH / 2 and all(x - each.x > DATE_WIDTH for each in self.bands if each.date)
        date = day if stretch.is_fight and room_for_a_date else ""
        duration = show_duration(seconds).split(",")[0] if seconds and width > DURATION_WIDTH else ""
        self.bands.append(Band(round(x, 2), round(width, 2), stretch.is_fight, date, duration))


def _scores(sheet: Sheet) -> dict[Part, tuple[str, int, int]]:
    """Each part's name, maximum and score."""
    if sheet.health.has_parts:
        return {each.part: (each.name, each.maximum, each.score) for each in sheet.health.parts}
    pool = sheet.health.pools[0]
    return {Part.BODY: (pool.name, pool.maximum, pool.left)}
