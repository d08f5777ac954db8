"""What every calculator has in common: a form that hands its numbers to the rules."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from rules.figures import Section
from rules.numbers import show


@dataclass(frozen=True)
class Answer:
    """`facts` are names with their values as shown."""

    facts: tuple[tuple[str, str], ...] = ()
    sections: tuple[Section, ...] = ()
    note: str = ""


class Calculator(forms.Form):
    """Anyone may use one without logging in, so every field has bounds that keep the work small."""

    slug: ClassVar[str]
    title: ClassVar[str]

    def __init__(self, query: QueryDict | None = None) -> None:
        """With no query it works an example, made of each field's initial value."""
        super().__init__(query or {}, auto_id=f"{self.slug}-%s", use_required_attribute=False)
        if not query:
            self.data = {name: field.initial for name, field in self.fields.items()}

    @cached_property
    def answer(self) -> Answer | None:
        return self.work_out(self.cleaned_data) if self.is_valid() else None

    def work_out(self, typed: dict[str, Any]) -> Answer:
        raise NotImplementedError


def percent(chance: Fraction) -> str:
    """A chance from 0 to 1, which is never rounded to a certainty."""
    shown = show(100 * chance)
    if shown in ("0", "100") and 0 < chance < 1:
        return "under 0.01%" if shown == "0" else "over 99.99%"
    return f"{shown}%"
