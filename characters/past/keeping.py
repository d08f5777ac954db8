"""Stores what a write changed, from the notes that `campaign.recording` took."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from campaign.recording import BATCH, Columns, Notes, columns_of
from characters.models import Character, FormerValue
from characters.models.past import HELD_KINDS, RECORDED_KINDS, WHOLE_ROW, key_of

# Whose row it is, and its key.
Place = tuple[UUID | None, str]


def keep(notes: Notes) -> None:
    characters = notes.before.get(Character, {})
    # The rows that come with a new character, or go with a deleted one, have no past to keep.
    passed_over = {pk for pk, columns in characters.items() if columns is None}
    former = []
    for kind, model in RECORDED_KINDS.items():
        before = notes.before.get(model, {})
        after = columns_of(model, list(before))
        if model is Character:
            passed_over |= before.keys() - after.keys()
            before = {pk: before[pk] for pk in after}
        for (whose, key), column, value in _changes(_by_place(kind, before), _by_place(kind, after)):
            if kind not in HELD_KINDS or (whose and whose not in passed_over):
                when = {"campaign": notes.campaign, "clock": notes.campaign.clock, "at": notes.began}
                former.append(FormerValue(**when, character_id=whose, kind=kind, key=key, column=column, value=value))
    FormerValue.objects.bulk_create(former, BATCH)


def _by_place(kind: str, rows: dict[Any, Any]) -> dict[Place, Columns]:
    """So an item that changes hands is gone from one sheet, and new on the other."""
    return {
        (pk if kind == "character" else columns.get("character"), key_of(kind, pk, columns)): {
            name: value for name, value in columns.items() if name not in ("character", "key")
        }
        for pk, columns in rows.items()
        if columns
    }


def _changes(before: dict[Place, Columns], after: dict[Place, Columns]) -> Iterator[tuple[Place, str, Any]]:
    for place in before | after:
        if place in before and place in after:
            yield from ((place, name, value) for name, value in before[place].items() if value != after[place][name])
        else:
            yield place, WHOLE_ROW, before.get(place)
