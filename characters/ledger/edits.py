"""Changes to a character's own columns that are part of a step, and go back when it is undone."""

from decimal import Decimal
from typing import Any, TypedDict

from django.db.models import F
from django.db.models.functions import Greatest

from characters.models import Character, Counter

COUNTER = "counter."


class Edit(TypedDict):
    """`what` is a column, a key in a JSON column as "column.key", or a counter as "counter.id"."""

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


def refill(counter: Counter) -> Edit:
    before, counter.value = counter.value, counter.value + counter.room
    counter.save(update_fields=["value"])
    return {"what": f"{COUNTER}{counter.pk}", "before": before, "after": counter.value}


def reverse(character: Character, made: list[Edit]) -> list[Edit]:
    for edit in reversed(made):
        if edit["what"].startswith(COUNTER):
            # What was spent since the refill stays spent.
            taken_back = Greatest(F("value") - (edit["after"] - edit["before"]), 0)
            character.counters.filter(pk=edit["what"].removeprefix(COUNTER)).update(value=taken_back)
        else:
            make_edit(character, edit["what"], edit["before"])
    return [{"what": edit["what"], "before": edit["after"], "after": edit["before"]} for edit in reversed(made)]
