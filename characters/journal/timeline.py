"""One page of everything that happened, newest first. Pages are cut by time, so new events never shift an old page."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from characters.journal.events import ChangeEvent, Event, NoteEvent, RollEvent, RuleEvent, StepEvent
from characters.journal.nights import LULL
from characters.journal.sources import Sources

PAGE = 40
# All that happened in a night is read to find its bounds, even if only one of its events is shown.
NIGHTS_A_PAGE = 20
_LARGEST_BATCH = 500


@dataclass(frozen=True)
class Page:
    events: list[Event]
    older: datetime | None = None


def page(sources: Sources, before: datetime | None) -> Page:
    streams: list[Iterator[Event]] = [
        (NoteEvent(row) for row in _newest_first(sources.notes(), before)),
        (StepEvent(row, sources.viewer, row.first_entries) for row in _newest_first(sources.steps(), before)),
        (RollEvent(row, sources.viewer) for row in _newest_first(sources.rolls(), before)),
        (ChangeEvent(row) for row in _newest_first(sources.changes(), before)),
        (RuleEvent(row) for row in _newest_first(sources.rule_changes(), before)),
    ]
    events: list[Event] = []
    nights = 0
    for event in heapq.merge(*streams, key=lambda event: event.row.at, reverse=True):
        if not sources.search.finds(event.words()):
            continue
        if not events or events[-1].row.at - event.row.at >= LULL:
            nights += 1
        # Events of one instant stay together, or the next page would skip some.
        if (len(events) >= PAGE or nights > NIGHTS_A_PAGE) and event.row.at < events[-1].row.at:
            return Page(events, older=events[-1].row.at)
        events.append(event)
    return Page(events)


def _newest_first(rows: QuerySet, before: datetime | None) -> Iterator[Any]:
    """The first batch fills a page, unless a search turns some of it down."""
    rows = (rows.filter(at__lt=before) if before else rows).order_by("-at", "-pk")
    start = 0
    size = PAGE + 1
    while True:
        batch = list(rows[start : start + size])
        yield from batch
        if len(batch) < size:
            return
        start += size
        size = min(size * 4, _LARGEST_BATCH)
