"""A calendar as a GM types it."""

import re
from typing import Any

from django import forms

from campaign.forms.editing import EditForm
from campaign.forms.fields import LineField, TextField
from rules.years import Month

_MONTH = re.compile(
    r"(?P<name>.+?)(?:[ ,:;]+(?P<days>\d{1,9})(?: days?)?)?(?:[ ,:;]*\+ ?(?P<leap_days>\d{1,9}))?",
)
_LONGEST_LINE = 200


class MonthsField(TextField):
    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(_as_a_line, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[Month, ...]:
        lines = (" ".join(line.split())[:_LONGEST_LINE] for line in super().clean(value).splitlines())
        return tuple(_month(found) for line in lines if (found := _MONTH.fullmatch(line)))


def _month(line: re.Match[str]) -> Month:
    leap_days = int(line["leap_days"] or 0)
    if line["days"] is None:
        return Month(line["name"], 0 if leap_days else 1, leap_days, is_named_day=True)
    return Month(line["name"], int(line["days"]), leap_days)


def _as_a_line(month: Month) -> str:
    line = month.name if month.is_named_day else f"{month.name} {month.days}"
    return f"{line} +{month.leap_days}" if month.leap_days else line


class WeekdaysField(TextField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(name.strip() for name in re.split("[,;\n]", super().clean(value)) if name.strip())


class LeapRuleField(LineField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[int, ...]:
        typed = super().clean(value)
        numbers = tuple(map(int, re.findall(r"\d+", typed)))
        if typed and not numbers:
            raise forms.ValidationError("Type a number, such as 4 for every fourth year.")
        return numbers


class CalendarForm(EditForm):
    months = MonthsField(
        help_text="One a line, with its length: “Thaw 30”. A name alone is a day between the months, outside the week. "
        "“Thaw 30 +1” gains a day in leap years, and “Leapfeast +1” comes only in those. Leave it empty for Gregorian."
    )
    leap_every = LeapRuleField(
        required=False,
        label="Leap years come every",
        help_text="4 is every year that divides by 4. Exceptions may follow: 4, 100, 400 is the Gregorian rule.",
    )
    weekdays = WeekdaysField(widget=forms.TextInput, help_text="In order, with commas between.")
    era = LineField(label="How a year is written", help_text="# stands for the number: “2R###” gives 2R066.")
    today = LineField(
        label="The date and time now", help_text="On the calendar above. This renames the past; no time passes."
    )
    weekday = LineField(required=False, label="Today's weekday", help_text="One of yours. Empty is the first.")
    keep_ages = forms.BooleanField(
        required=False,
        initial=True,
        label="Keep everyone's age in years",
        help_text="Their dates of birth move to fit. Otherwise each stays as many days old.",
    )
