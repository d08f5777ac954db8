"""Form fields that read what people really type, and say what is allowed when they cannot."""

import re
import unicodedata
from typing import Any, cast

from django import forms
from django.db.models import Model, QuerySet
from django.forms.models import ModelChoiceIterator

from campaign.refusals import BadValue
from rules import limits
from rules.calendar import Calendar
from rules.dates import read_date
from rules.formulas.arithmetic import range_of
from rules.formulas.parsing import parse, tidy
from rules.formulas.tree import FormulaError
from rules.reference.fields import NumberField as NumberField

# Such as 60% or 1,5.
_AS_PEOPLE_TYPE_A_NUMBER = re.compile(r"\+?([-−]?[0-9]+(?:,[0-9]{1,2}|\.[0-9]+)?) ?%?")


class _LimitedText(forms.CharField):
    """Sets no `maxlength`: a browser would cut a long paste short without a word."""

    limit: int

    def validate(self, value: str) -> None:
        super().validate(value)
        if len(value) > self.limit:
            raise forms.ValidationError(f"The limit is {self.limit:,} characters, and this has {len(value):,}.")


class LineField(_LimitedText):
    limit = limits.NAME_LENGTH

    def to_python(self, value: Any) -> str:
        return unicodedata.normalize("NFC", " ".join((super().to_python(value) or "").split()))


class FormulaField(LineField):
    """A box for a formula.

    Its value is text. A plain number is held to its bounds here; names are for whoever knows the campaign.
    """

    limit = limits.FORMULA_LENGTH
    kind = "number"

    def __init__(self, low: int = -limits.POINTS, high: int = limits.POINTS, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.low = low
        self.high = high

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        """static/js/formula-box.js suggests names and shows the result."""
        plain = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
        return {**super().widget_attrs(widget), **plain, "data-formula": self.kind}

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        try:
            return self.read(typed)
        except FormulaError as error:
            raise forms.ValidationError(str(error)) from error

    def read(self, typed: str) -> str:
        """Raises FormulaError."""
        if number := _AS_PEOPLE_TYPE_A_NUMBER.fullmatch(typed):
            typed = number[1].replace(",", ".")
        if not typed:
            return ""
        formula = parse(typed, dice=self.kind == "dice")
        if not formula.references:
            least, most = range_of(formula.root, lambda leaf: 0)
            if least < self.low or most > self.high:
                raise FormulaError(f"This runs from {self.low:,} to {self.high:,}.")
        return tidy(formula)


class AmountField(FormulaField):
    """For an effect, whose formulas read a character who is under none."""

    kind = "amount"


class DiceField(FormulaField):
    kind = "dice"

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(-limits.COUNTER, limits.COUNTER, **kwargs)


class MaskedLineField(LineField):
    """A line that players read masked. static/js/players-read.js shows a GM how."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {**super().widget_attrs(widget), "data-masked": True}


class TextField(_LimitedText):
    limit = limits.TEXT_LENGTH

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"required": False, "widget": forms.Textarea({"rows": 4}), **kwargs})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class UnmaskedTextField(TextField):
    """A text that players read just as it was written. static/js/players-read.js warns a GM of hidden names in it."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {**super().widget_attrs(widget), "data-unmasked": True}


class Select(forms.Select):
    """For stored choices. It keeps the name that gives its field a CSS class."""

    def use_required_attribute(self, initial: Any) -> bool:
        """Django would run the query a second time, to see whether the first choice is blank."""
        return cast(ModelChoiceIterator, self.choices).field.empty_label is not None


class StoredChoiceField(forms.ModelChoiceField):
    """Offers nothing until its form, which knows who is asking, calls `offer`."""

    widget = Select
    current: Model | None = None

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(None, **kwargs)

    def to_python(self, value: Any) -> Any:
        return self.current if self.current and value == str(self.current.pk) else super().to_python(value)


def offer(field: forms.Field, choices: QuerySet[Any], current: Model | None = None) -> None:
    """`current` is a choice that is in hand already, so that leaving it chosen costs no query."""
    stored = cast(StoredChoiceField, field)
    stored.queryset = choices
    stored.current = current


class GameDateField(forms.CharField):
    """A box for a date in the game. Its value is an instant on the campaign's clock."""

    def __init__(self, calendar: Calendar, *, not_after: int | None = None, **kwargs: Any) -> None:
        self.calendar = calendar
        self.not_after = not_after
        super().__init__(widget=forms.TextInput({"autocomplete": "off"}), **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return self.calendar.show(value).removesuffix(", 00:00") if isinstance(value, int) else value

    def clean(self, value: Any) -> int | None:
        typed = super().clean(self.prepare_value(value))
        if not typed:
            return None
        try:
            clock = self.calendar.clock_at(read_date(self.calendar, typed))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error
        if self.not_after is not None and clock > self.not_after:
            raise forms.ValidationError(f"That is in the future. It is now {self.calendar.show(self.not_after)}.")
        return clock


def checked(name: str, box: forms.Field, value: Any) -> Any:
    """For an operation: holds a plain value to the same bounds as its box does text. Raises `BadValue`."""
    try:
        return box.clean(box.prepare_value(value))
    except forms.ValidationError as error:
        raise BadValue(name, " ".join(error.messages)) from error
