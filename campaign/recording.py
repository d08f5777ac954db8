"""Notes what a write is about to change, so that no operation has to keep the past itself.

A `Recorded` model tells of every way of writing it. `writing.locked` collects the notes, and sends them with `written`
before it commits. `characters.past.keeping` stores what did change.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from typing import Any, ClassVar, Self

from django.db import models
from django.dispatch import Signal
from django.utils import timezone

Columns = dict[str, Any]
BATCH = 5_000

# Sent with `notes`.
written = Signal()


class Notes:
    """`before` has each row that was written as it first was, by model and id. One that was added has None."""

    def __init__(self, campaign: Any) -> None:
        self.campaign = campaign
        self.began = timezone.now()
        self.before: defaultdict[Any, dict[Any, Columns | None]] = defaultdict(dict)


_notes: ContextVar[Notes | None] = ContextVar("notes", default=None)


@contextmanager
def noting(campaign: Any) -> Iterator[None]:
    """An operation that another one calls is part of the same write."""
    if (outer := _notes.get()) and outer.campaign == campaign:
        outer.campaign = campaign
        yield
        return
    notes = Notes(campaign)
    token = _notes.set(notes)
    try:
        yield
    finally:
        _notes.reset(token)
    if notes.before:
        written.send(Notes, notes=notes)


def time_of_writing() -> datetime:
    """The same for all of one write."""
    notes = _notes.get()
    return notes.began if notes else timezone.now()


def recorded_columns(model: Any) -> tuple[str, ...]:
    return tuple(field.name for field in model._meta.concrete_fields if field.name not in model.NOT_RECORDED)


def _columns_by_id(rows: models.QuerySet[Any]) -> dict[Any, Columns]:
    names = recorded_columns(rows.model)
    return {pk: dict(zip(names, row, strict=True)) for pk, *row in rows.order_by().values_list("pk", *names)}


def columns_of(model: Any, ids: list[Any]) -> dict[Any, Columns]:
    found = {}
    for start in range(0, len(ids), BATCH):
        found.update(_columns_by_id(model._base_manager.filter(pk__in=ids[start : start + BATCH])))
    return found


def _notes_for(model: Any, columns: Collection[str] | None = None) -> Notes | None:
    """None if such a write is of no concern, as that of health or the clock is."""
    if columns is None or any(model._meta.get_field(name).name not in model.NOT_RECORDED for name in columns):
        return _notes.get()
    return None


def _note(notes: Notes, rows: models.QuerySet[Any]) -> None:
    for pk, columns in _columns_by_id(rows).items():
        notes.before[rows.model].setdefault(pk, columns)


def _note_these(notes: Notes, model: Any, rows: Iterable[models.Model]) -> None:
    notes.before[model] |= columns_of(model, [row.pk for row in rows if row.pk not in notes.before[model]])


class RecordedWrites:
    """The first base of every `Recorded` model's queryset. Django's `bulk_update` goes through `update`."""

    def update(self: Any, **values: Any) -> int:
        if notes := _notes_for(self.model, values):
            _note(notes, self)
        return models.QuerySet.update(self, **values)

    def delete(self: Any) -> tuple[int, dict[str, int]]:
        if notes := _notes.get():
            _note(notes, self)
        return models.QuerySet.delete(self)

    # As in Django, so that a manager cannot delete a whole table.
    delete.queryset_only = True  # type: ignore[attr-defined]

    def bulk_create(self: Any, objs: Iterable[Any], *args: Any, **options: Any) -> list[Any]:
        rows = list(objs)
        notes = _notes.get()
        if notes and (options.get("update_conflicts") or options.get("ignore_conflicts")):
            _note_these(notes, self.model, rows)
        models.QuerySet.bulk_create(self, rows, *args, **options)
        if notes:
            for row in rows:
                notes.before[self.model].setdefault(row.pk, None)
        return rows


class RecordedQuerySet(RecordedWrites, models.QuerySet[Any]):
    pass


class Recorded(models.Model):
    """A sheet is made from these rows. Each of their columns is recorded, unless it is named in `NOT_RECORDED`."""

    NOT_RECORDED: ClassVar[tuple[str, ...]] = ()

    objects: ClassVar[models.Manager[Self]] = RecordedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        notes = _notes_for(type(self), options.get("update_fields"))
        if notes and not self._state.adding:
            _note_these(notes, type(self), [self])
        super().save(**options)
        if notes:
            notes.before[type(self)].setdefault(self.pk, None)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        if notes := _notes.get():
            _note_these(notes, type(self), [self])
        return super().delete(*args, **options)
