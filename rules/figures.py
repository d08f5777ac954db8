"""A number that carries its explanation."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from rules.numbers import Exact, hundredths, round_half_up, show

NO_VALUE = "no value"


class Label(StrEnum):
    """Where a rule comes from."""

    BOOK = "book"
    READING = "reading"
    HOUSE = "house"

    @property
    def meaning(self) -> str:
        return {
            Label.BOOK: "as printed in the rulebook",
            Label.READING: "the rulebook allows more than one meaning, and this is the one chosen",
            Label.HOUSE: "the rulebook is silent, and this is Musterbook's rule",
        }[self]


@dataclass(frozen=True)
class Term:
    """One amount that is added to a figure. `working` is its name with the character's numbers put in.

    The name of one that is an `effect` is that effect's own.
    """

    name: str
    value: Exact
    working: str = ""
    label: Label | None = None
    effect: bool = False

    @property
    def shown(self) -> str:
        return show(self.value, signed=True)


def share(name: str, value: Exact, divisor: int) -> Term:
    return Term(f"{name} ÷ {divisor}", Fraction(value, divisor), f"{show(value)} ÷ {divisor}")


def whole_share(name: str, value: int, divisor: int) -> Term:
    return Term(f"{name} ÷ {divisor}, rounded down", value // divisor, f"{show(value)} ÷ {divisor}")


@dataclass(frozen=True)
class Figure:
    """The sum of its terms. Multiplying, rounding and limiting each add a term, so the two cannot disagree."""

    key: str
    name: str
    formula: str
    terms: tuple[Term, ...]
    label: Label = Label.BOOK
    unit: str = ""
    note: str = ""
    # Why a formula gave it no value. It then has no terms.
    error: str = ""
    # As many as play has a use for. Its working, and every rule, has the exact value.
    decimals: int = 2

    def __hash__(self) -> int:
        # Hashing every term's fraction would cost as much as some of the work that is looked up by it.
        return hash((self.key, self.shown))

    @cached_property
    def value(self) -> Exact:
        return sum(term.value for term in self.terms)

    @cached_property
    def shown(self) -> str:
        return NO_VALUE if self.error else show(self.value)

    @cached_property
    def shown_in_play(self) -> str:
        if self.decimals == 2:
            return self.shown
        scale = 10**self.decimals
        return show(Fraction(round_half_up(self.value * scale), scale))

    @property
    def shown_with_unit(self) -> str:
        return f"{self.shown}{self.unit}" if self.unit in ("", "%") else f"{self.shown} {self.unit}"

    @property
    def shown_terms(self) -> tuple[Term, ...]:
        """The terms, and one more if what is shown of them would not add up to what is shown of the figure."""
        gap = hundredths(self.value) - sum(hundredths(term.value) for term in self.terms)
        return (*self.terms, Term("Showing two decimals", Fraction(gap, 100))) if gap else self.terms

    def becomes(self, value: Exact, why: str, label: Label | None = None, working: str = "") -> "Figure":
        if value == self.value:
            return self
        step = Term(why, value - self.value, working or f"{self.shown} becomes {show(value)}", label)
        return replace(self, terms=(*self.terms, step))

    def plus(self, *terms: Term) -> "Figure":
        return replace(self, terms=(*self.terms, *terms)) if terms else self

    def times(self, factor: Exact, why: str) -> "Figure":
        return self.becomes(self.value * factor, why, working=f"{self.shown} × {show(factor)}")

    def rounded_down(self, label: Label | None = None) -> "Figure":
        return self.becomes(math.floor(self.value), "Rounded down", label)

    def rounded_up(self, label: Label | None = None) -> "Figure":
        return self.becomes(math.ceil(self.value), "Rounded up", label)

    def at_least(self, low: Exact, label: Label | None = None) -> "Figure":
        return self if self.value >= low else self.becomes(low, f"Never below {show(low)}", label)

    def at_most(self, high: Exact, label: Label | None = None) -> "Figure":
        return self if self.value <= high else self.becomes(high, f"Never above {show(high)}", label)

    def within(self, low: Exact, high: Exact, label: Label | None = None) -> "Figure":
        return self.becomes(min(max(self.value, low), high), f"Kept within {low} to {high}", label)


@dataclass(frozen=True)
class Section:
    """Figures that a sheet shows together."""

    title: str
    figures: tuple[Figure, ...]
