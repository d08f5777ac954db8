"""Ways of showing a value. No rule is ever worked out here."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import template

from characters.names import Mask
from rules import numbers
from rules.calendar import Calendar, show_duration

register = template.Library()


@register.filter
def number(value: numbers.Exact | Decimal) -> str:
    return numbers.show(Fraction(value))


@register.filter
def game_time(clock: int, calendar: Calendar | None) -> str:
    if calendar is None:
        return f"after {show_duration(clock)}" if clock else "at the start"
    return calendar.show(clock)


@register.filter
def masked(cause: str, mask: Mask) -> str:
    return mask.apply(cause)


@register.filter
def item(mapping: Any, key: Any) -> Any:
    return mapping[key]
