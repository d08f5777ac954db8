"""Game nights are found from the lulls between them, so no time zone or midnight comes into it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from urllib.parse import urlencode

from django.db.models import F, Q, Value
from django.db.models.lookups import IsNull

from campaign.access import Viewer
from characters import history_access
from characters.journal.events import Event
from rules.calendar import Calendar

LULL = timedelta(hours=6)
# How far from an event the rest of its night is looked for.
REACH = timedelta(hours=24)


@dataclass
class Night:
    """A run of activity. If nothing in it was played, it is only writing and upkeep between games."""

    calendar: Calendar
    began: datetime
    ended: datetime
    first_clock: int
    last_clock: int
    was_played: bool = False
    events: list[Event] = field(default_factory=list)

    @property
    def game_dates(self) -> str:
        return " to ".join(dict.fromkeys(map(self.calendar.show_day, (self.first_clock, self.last_clock))))

    @property
    def at_its_end(self) -> str:
        """The query for a sheet as the night left it. Its last step may have taken a moment to store."""
        return urlencode({"at": self.last_clock, "until": (self.ended + timedelta(minutes=1)).isoformat()})


def group(events: list[Event], viewer: Viewer) -> list[Night]:
    """Newest first, like the events. Filters and pages do not move a night, and nor does what the viewer cannot see."""
    nights = _nights_near([event.row.at for event in events], viewer)
    for event in events:
        # Someone may have deleted it since it was read.
        if home := next((night for night in nights if night.began <= event.row.at <= night.ended), None):
            home.events.append(event)
    return [night for night in nights if night.events]


def latest(viewer: Viewer, how_many: int) -> list[Night]:
    """Of those in which a step was taken, newest first and without their events."""
    steps = history_access.steps_witnessed(viewer).order_by("-at").values_list("at", flat=True)
    times: list[datetime] = []
    while len(times) < how_many and (at := (steps.filter(at__lte=times[-1] - LULL) if times else steps).first()):
        times.append(at)
    return [night for night in _nights_near(times, viewer) if any(night.began <= at <= night.ended for at in times)]


def _nights_near(times: list[datetime], viewer: Viewer) -> list[Night]:
    nights: list[Night] = []
    for at, clock_before, clock_after, is_play in _activity_near(times, viewer):
        if not nights or at - nights[-1].ended >= LULL:
            nights.append(Night(viewer.campaign.calendar, at, at, clock_before, clock_after))
        night = nights[-1]
        night.ended = at
        night.last_clock = clock_after
        night.was_played |= is_play
    return nights[::-1]


def _activity_near(times: list[datetime], viewer: Viewer) -> list[tuple[datetime, int, int, bool]]:
    if not times:
        return []
    spans: list[list[datetime]] = []
    for at in sorted(times):
        if not spans or at - REACH > spans[-1][1]:
            spans.append([at - REACH, at])
        spans[-1][1] = at + REACH
    near = Q(*(("at__range", span) for span in spans), _connector=Q.OR)
    # Steps and rolls are many, so each span of them is asked for by itself, which lets the database use its index.
    steps = (
        history_access.steps_witnessed(viewer).order_by().values_list("at", "clock_before", "clock_after", Value(True))
    )
    rolls = history_access.rolls_worth_telling(viewer).order_by().values_list("at", F("clock"), F("clock"), Value(True))
    first, *rest = (
        rows.filter(near).order_by().values_list("at", F("clock"), F("clock"), is_play)
        for rows, is_play in (
            (history_access.notes(viewer), IsNull(F("encounter"), False)),
            (history_access.changes_worth_telling(viewer), Value(False)),
            (viewer.campaign.rule_changes.all(), Value(False)),
        )
    )
    played = (rows.filter(at__range=span) for rows in (steps, rolls) for span in spans)
    return sorted(first.union(*rest, *played, all=True))
