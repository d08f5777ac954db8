"""Changes to a character's own columns that are part of a step, and go back when it is undone."""

from decimal import Decimal
from typing import Any, TypedDict

from characters.models import Character


class Edit(TypedDict):
    """`what` is a column, or a key in a JSON column as "column.key"."""

    what: str
    before: Any
    after: Any


def make_edit(character: Character, what: str, value: Any) -> Edit:
    column, _, key = what.partition(".")
    before = getattr(character, column)
    if key:
        others = {name: each for name, each in before.items() if name != key}
        before, stored = before.get(key), others if value is None else {**others, key: value}
    else:
        stored, before = value, str(before) if isinstance(before, Decimal) else before
    setattr(character, column, stored)
    character.save(update_fields=[column])
    return {"what": what, "before": before, "after": value}


def reverse(character: Character, made: list[Edit]) -> list[Edit]:
    return [make_edit(character, edit["what"], edit["before"]) for edit in reversed(made)]
