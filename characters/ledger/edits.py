"""Changes to a character's columns and belongings that are part of a step, and go back when it is undone."""

from decimal import Decimal
from typing import Any, TypedDict

from characters.models import Character, Counter, Effect, Item

COUNTER = "counter."
ITEM = "item."
EFFECT = "effect."


class Edit(TypedDict):
    """A value that a step changed, kept so that an undo can put it back.

    `what` is a column, a key in a JSON column as "column.key", a counter as "counter.id", an item's quantity as
    "item.key", or an effect as "effect.id". An effect's value is its amounts and its end, or None for no effect.
    """

    what: str
    before: Any
    after: Any


def set_column(character: Character, what: str, value: Any) -> Edit:
    """Changes the character in hand, and saves nothing."""
    column, _, key = what.partition(".")
    before = getattr(character, column)
    if not key:
        setattr(character, column, value)
        return {"what": what, "before": str(before) if isinstance(before, Decimal) else before, "after": value}
    others = {name: each for name, each in before.items() if name != key}
    setattr(character, column, others if value is None else {**others, key: value})
    return {"what": what, "before": before.get(key), "after": value}


def set_counter(counter: Counter, value: int) -> Edit:
    edit: Edit = {"what": f"{COUNTER}{counter.pk}", "before": counter.value, "after": value}
    counter.value = value
    return edit


def set_quantity(item: Item, quantity: int) -> Edit:
    edit: Edit = {"what": f"{ITEM}{item.key}", "before": item.quantity, "after": quantity}
    item.quantity = quantity
    return edit


def set_effect(effect: Effect, value: dict[str, Any] | None) -> Edit:
    before = None if effect._state.adding else {"amounts": effect.amounts, "ends_at": effect.ends_at}
    if value:
        effect.amounts = value["amounts"]
        effect.ends_at = value["ends_at"]
    return {"what": f"{EFFECT}{effect.pk}", "before": before, "after": value}
