"""Putting another account in place of the latest part of a character's entries. What it replaces is kept."""

from copy import copy
from typing import TYPE_CHECKING, Any

from django.db import connection
from django.db.models import Min, Value

from campaign import stored
from characters.ledger.injuries import BATCH, Reread
from characters.models import Character, Entry, FormerEntry, Step
from rules.health import Result

if TYPE_CHECKING:
    from characters.ledger.step_builder import StepBuilder


class Rewrite:
    """`old` are all the character's entries after `base`, and `new` are to follow it. One that stays is in both."""

    def __init__(
        self, step: Step, character: Character, base: Entry | None, old: list[Entry], new: list[Entry]
    ) -> None:
        before = {entry.step_id: entry for entry in old}
        after = {entry.step_id: entry for entry in new}
        self.changed = [entry for entry in new if entry is not before.get(entry.step_id)]
        self._step = step
        self._replaced = [entry.pk for entry in old if entry is not after.get(entry.step_id)]
        self._absent = [_absent(step, entry) for entry in new if entry.step_id not in before]
        self.injuries = Reread(character, base, new)

        # Entries are read in the order of their ids, so all that follow an added one are stored again.
        first_added = next((place for place, entry in enumerate(new) if entry.step_id not in before), len(new))
        in_place = {before[entry.step_id].pk: entry for entry in new[:first_added]}
        self._written_over = {pk: entry for pk, entry in in_place.items() if entry is not before[entry.step_id]}
        self._gone = [entry.pk for entry in old if entry.pk not in in_place]
        self._rows = [_without_its_id(entry) for entry in new[first_added:]]

    def store(self) -> None:
        _keep_as_former(self._replaced, self._step)
        FormerEntry.objects.bulk_create(self._absent, BATCH)
        Entry.objects.filter(pk__in=self._gone).delete()
        _write_over(self._written_over)
        Entry.objects.bulk_create(self._rows, BATCH)
        self.injuries.store()


def restore(builder: "StepBuilder", correction: Step) -> None:
    """Undoes a correction. Steps that were taken and undone since then told of its account, so they go with it."""
    for pending in builder.everyone(entries__step=correction):
        character = pending.character
        replaced = correction.replaced.filter(character=character)
        first = replaced.aggregate(first=Min("step__number"))["first"] or correction.number
        entries = character.entries.select_related("step")
        base = entries.filter(step__number__lt=first).last()
        old = list(entries.filter(step__number__gte=first))

        by_number = {entry.step.number: entry for entry in old if entry.step.number < correction.number}
        for former in replaced.select_related("step"):
            by_number.pop(former.step.number, None)
            if not former.was_absent:
                columns = {name: getattr(former, name) for name in FormerEntry.SHARED}
                by_number[former.step.number] = Entry(step=former.step, character=character, **columns)
        new = [by_number[number] for number in sorted(by_number)]

        last = new[-1] if new else base
        state = last.loaded_state if last else pending.sheet.ruleset.wounds.state_type()
        own = next(copy(entry) for entry in old if entry.step_id == correction.pk)
        own.state = stored.dump(state)
        own.loaded_state = state
        builder.rewrites.append(Rewrite(builder.step, character, base, old, [*new, own]))
        pending.take({"do": "undo"}, Result(state))


def _keep_as_former(entry_ids: list[int], step: Step) -> None:
    """The database copies them by itself, several times faster than Django would, and the lock is held meanwhile."""
    if entry_ids:
        columns = ("step_id", "character_id", *FormerEntry.SHARED)
        rows = Entry.objects.filter(pk__in=entry_ids).values_list(*columns, Value(step.pk), Value(False))
        select, values = rows.query.sql_with_params()
        names = ", ".join(f'"{name}"' for name in (*columns, "replaced_in_id", "was_absent"))
        with connection.cursor() as cursor:
            cursor.execute(f'INSERT INTO "{FormerEntry._meta.db_table}" ({names}) {select}', values)


def _write_over(entries: dict[int, Entry]) -> None:
    """By the id of the row that each replaces. Django's `bulk_update` would take several times as long."""
    fields: list[Any] = [Entry._meta.get_field(name) for name in (*FormerEntry.SHARED, "search_words")]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    with connection.cursor() as cursor:
        rows = [
            (*(field.get_db_prep_save(field.pre_save(entry, False), cursor.db) for field in fields), pk)
            for pk, entry in entries.items()
        ]
        cursor.executemany(f'UPDATE "{Entry._meta.db_table}" SET {columns} WHERE id = %s', rows)


def _absent(step: Step, entry: Entry) -> FormerEntry:
    blank = {"rules": entry.rules, "action": {}, "state": {}, "was_absent": True}
    return FormerEntry(replaced_in=step, step_id=entry.step_id, character_id=entry.character_id, **blank)


def _without_its_id(entry: Entry) -> Entry:
    row = copy(entry)
    row.pk = None
    return row
