"""Exact numbers, as people read and type them."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

Exact = int | Fraction

_PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)")
_ONE_COMMA_OR_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?")
_LONGEST_TYPED = 30


def round_half_up(number: Exact) -> int:
    return (2 * number.numerator + number.denominator) // (2 * number.denominator)


def hundredths(number: Exact) -> int:
    """The number as it is shown, in hundredths. Halves go away from zero."""
    size = (200 * abs(number.numerator) + number.denominator) // (2 * number.denominator)
    return -size if number.numerator < 0 else size


def show(number: Exact, *, signed: bool = False) -> str:
    """At most two decimals, with a true minus sign."""
    shown = hundredths(number)
    whole, part = divmod(abs(shown), 100)
    sign = "−" if shown < 0 else "+" if signed and shown else ""
    return f"{sign}{whole}.{part:02}".rstrip("0") if part else f"{sign}{whole}"


def in_full(number: int | Decimal) -> str:
    """Every decimal that it has, with no zeros after them, as it could be typed again."""
    return f"{Decimal(number).normalize():f}"


def show_weight(kilograms: Exact) -> str:
    """Under a kilogram it has three significant digits, since a coin would round to nothing."""
    if kilograms >= 1:
        return show(kilograms)
    return in_full(Context(3, ROUND_HALF_UP).divide(kilograms.numerator, kilograms.denominator))


def count(number: int, noun: str) -> str:
    return f"{show(number)} {noun}" if number == 1 else f"{show(number)} {noun}s"


def read(typed: str, *, whole: bool = False) -> Decimal:
    """A number typed with either decimal mark. Raises ValueError rather than guess what `1,500` means."""
    text = " ".join(typed.replace("−", "-").split())
    if len(text) > _LONGEST_TYPED:
        raise ValueError("That is too long to be a number.")
    if not whole and _ONE_COMMA_OR_THOUSANDS.fullmatch(text):
        small, large = in_full(Decimal(text.replace(",", "."))), text.replace(",", "")
        raise ValueError(f"Does {text} mean {small} or {large}? Type the one that you mean.")
    if _THOUSANDS.fullmatch(text):
        number = Decimal(re.sub("[, ]", "", text))
    elif _PLAIN.fullmatch(text):
        number = Decimal(text.replace(",", "."))
    else:
        raise ValueError("Type a whole number." if whole else "Type a number, such as 2 or 1.5.")
    if whole and number != int(number):
        raise ValueError("Type a whole number.")
    return number
