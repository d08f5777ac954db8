from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from campaign.forms.fields import GameDateField
from campaign.models import Campaign
from characters.rewinding import When
from rules.calendar import DAY

# In another time zone, the first and last days that Python has would run off its calendar.
_FAR_FROM_OVERFLOWING = [
    MinValueValidator(datetime(2, 1, 1, tzinfo=UTC)),
    MaxValueValidator(datetime(9999, 1, 1, tzinfo=UTC)),
]


class WhenForm(forms.Form):
    """An address gives `at` and perhaps `until`, and a person types a `date`. With neither, it is now."""

    at = forms.IntegerField(required=False, min_value=-(10**15), max_value=10**15)
    until = forms.DateTimeField(required=False, validators=_FAR_FROM_OVERFLOWING)

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        self._now = campaign.clock
        self.fields["date"] = GameDateField(campaign.calendar, not_after=self._now, required=False, label="Game date")
        self.fields["date"].widget.attrs["placeholder"] = campaign.today

    def when(self) -> When:
        """A date with no time of day stands for the end of that day."""
        date, at = self.cleaned_data["date"], self.cleaned_data["at"]
        if date is not None:
            return When(date if ":" in self.data["date"] else min(date + DAY - 1, self._now))
        return When(self._now if at is None else at, self.cleaned_data["until"])
