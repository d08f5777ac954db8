"""A number field that reads either decimal mark. The whole site uses it."""

from decimal import Decimal
from typing import Any

from django import forms

from rules import numbers


class NumberField(forms.Field):
    """A text box, since a browser's number box swallows what it cannot read. Whole unless it has `decimals`."""

    def __init__(
        self, low: int | Decimal, high: int, *, decimals: int = 0, in_tens: bool = False, **kwargs: Any
    ) -> None:
        self.low = low
        self.high = high
        self.decimals = decimals
        self.in_tens = in_tens
        super().__init__(**kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        attrs = {"class": "number", "autocomplete": "off"}
        # A phone's number pad has no minus key.
        return attrs if self.low < 0 else {**attrs, "inputmode": "decimal" if self.decimals else "numeric"}

    def prepare_value(self, value: Any) -> Any:
        return numbers.in_full(value) if isinstance(value, Decimal) else value

    def to_python(self, value: Any) -> int | Decimal | None:
        typed = "" if value is None else str(self.prepare_value(value)).strip()
        if not typed:
            return None
        try:
            number = numbers.read(typed, whole=not self.decimals)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error
        return number if self.decimals else int(number)

    def validate(self, value: int | Decimal | None) -> None:
        super().validate(value)
        if value is None:
            return
        if not self.low <= value <= self.high:
            raise forms.ValidationError(f"This runs from {self.low:,} to {self.high:,}.")
        if self.in_tens and value % 10:
            raise forms.ValidationError(f"This goes in tens, from {self.low:,} to {self.high:,}.")
        if value != round(value, self.decimals):
            raise forms.ValidationError(f"Use at most {numbers.count(self.decimals, 'decimal')}.")
