from typing import Any
from uuid import uuid4

from django import forms

from campaign.fields import LineField, NumberField
from campaign.models import User
from characters.health import ledger
from rules import calendar, limits
from rules.actions import Action, Care, Heal, Hit


class StepForm(forms.Form):
    """Carries an id from the moment that it is shown, so that sending it twice counts once."""

    request_id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    def request(self, by: User) -> ledger.Request:
        return ledger.Request(by, self.cleaned_data["request_id"])


class HealthForm(StepForm):
    """Its buttons send `do`. Hurting and healing are separate ones, since a number pad has no minus key."""

    do = forms.ChoiceField(choices=[(each, each) for each in ("hit", "heal", "start_care", "end_care")])
    points = NumberField(1, limits.POINTS, required=False)
    cause = LineField(required=False, widget=forms.TextInput({"autocomplete": "off"}))

    def clean_points(self) -> Any:
        if self.cleaned_data["points"] is None and self.cleaned_data.get("do") in ("hit", "heal"):
            raise forms.ValidationError("Type how many points.")
        return self.cleaned_data["points"]

    def action(self) -> Action:
        data = self.cleaned_data
        if data["do"] == "hit":
            return Hit(data["points"], data["cause"])
        if data["do"] == "heal":
            return Heal(data["points"], data["cause"])
        return Care(on=data["do"] == "start_care")


class PassForm(StepForm):
    amount = NumberField(1, calendar.LONGEST_PASS, label="Pass", initial=1)
    unit = forms.ChoiceField(choices=[(unit, unit) for unit in calendar.UNITS], initial="days")

    @property
    def seconds(self) -> int:
        return int(self.cleaned_data["amount"] * calendar.UNITS[self.cleaned_data["unit"]])

    def clean(self) -> None:
        if not self.errors and self.seconds > calendar.LONGEST_PASS:
            self.add_error("amount", f"The limit is {limits.PASS_YEARS:,} years at a time.")
