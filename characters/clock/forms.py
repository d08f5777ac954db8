"""Asking for time to pass, and for other wound rules."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Viewer
from campaign.forms.editing import EditForm
from campaign.forms.fields import GameDateField, NumberField
from characters import access
from characters.clock.plan import Plan
from characters.fields import row_field
from characters.ledger.step_form import StepForm
from characters.models.character import IN_THE_PARTY
from rules import calendar
from rules.body.actions import SetPace
from rules.body.state import Pace

SPANS = {"round": "A round", "night": "A night's sleep", "while": "A while", "until": "Until a date"}
UNITS = (*calendar.UNITS, "weeks", "months")
MOST_TICKS = 40


class PassForm(StepForm, EditForm):
    """Passes time.

    It has a tick for each of a few characters. Only one that was changed counts, so an old page undoes nothing.
    """

    span = forms.ChoiceField(choices=list(SPANS.items()), initial="while", widget=forms.RadioSelect, label="Pass")
    amount = NumberField(1, calendar.LONGEST_PASS, required=False, initial=1)
    unit = forms.ChoiceField(choices=[(unit, unit) for unit in UNITS], required=False, initial="days")
    pace = forms.ChoiceField(
        required=False,
        label="The party's pace",
        choices=[("", "As it is"), ("daily", "Daily life"), ("awake", "Awake, no sleep"), ("asleep", "Asleep")],
    )
    row = row_field()
    care = forms.ChoiceField(
        required=False, label="The party's care", choices=[("", "As it is"), ("on", "Under care"), ("off", "No care")]
    )

    def __init__(self, viewer: Viewer, data: QueryDict | None = None) -> None:
        super().__init__(data)
        campaign = viewer.campaign
        self._seconds_in = {**calendar.UNITS, "weeks": campaign.calendar.days_a_week * calendar.DAY}
        self.fields["until"] = GameDateField(campaign.calendar, required=False, initial=campaign.clock + calendar.DAY)
        if SetPace not in campaign.ruleset.wounds.actions:
            del self.fields["pace"], self.fields["row"]

        in_play = access.known(viewer).filter(retired=False, is_object=False).alias(party=IN_THE_PARTY)
        first = list(
            in_play.order_by("is_npc", "-party", "-parked", "name_order").values_list("pk", "name", "parked")[
                : MOST_TICKS + 1
            ]
        )
        self.has_more_characters = len(first) > MOST_TICKS
        self._ticks = {}
        for pk, name, parked in first[:MOST_TICKS]:
            self._ticks[f"parked-{pk}"] = pk
            self.fields[f"parked-{pk}"] = forms.BooleanField(required=False, label=name)
            self.initial[f"parked-{pk}"] = parked

    @property
    def ticks(self) -> list[forms.BoundField]:
        return [self[name] for name in self._ticks]

    @property
    def any_is_ticked(self) -> bool:
        return any(tick.value() for tick in self.ticks)

    def clean(self) -> None:
        # What is typed beside a choice that was not taken does not matter.
        for name, its_span in (("amount", "while"), ("until", "until")):
            if self.cleaned_data.get("span") != its_span:
                self.errors.pop(name, None)
            elif name not in self.errors and self.cleaned_data[name] is None:
                self.add_error(name, "Say how long.")

    def plan(self) -> Plan:
        """What was sent, or what a new form holds."""
        if not self.is_bound:
            return Plan(calendar.DAY)
        data = self.cleaned_data
        return Plan(
            **self._length(),
            pace=Pace(data["pace"]) if data.get("pace") else None,
            row=data.get("row") or 0,
            care=data["care"] == "on" if data["care"] else None,
            parked={self._ticks[name]: edit.value for name, edit in self.edits().items()},
        )

    def _length(self) -> dict[str, Any]:
        data = self.cleaned_data
        match data["span"]:
            case "round":
                return {"seconds": calendar.ROUND}
            case "night":
                return {"seconds": calendar.NIGHT, "a_nights_sleep": True}
            case "until":
                return {"until": data["until"]}
        if data["unit"] == "months":
            return {"months": data["amount"]}
        return {"seconds": data["amount"] * self._seconds_in[data["unit"] or "days"]}


class SickListForm(forms.Form):
    """One of the sick list's buttons. A rest ends at the instant that was shown."""

    do = forms.ChoiceField(choices=[(each, each) for each in ("rest", "nurse", "bind", "stabilise", "unpark")])
    character = forms.UUIDField(required=False)
    until = forms.IntegerField(required=False)

    def plan(self) -> Plan:
        data = self.cleaned_data
        return Plan(until=data["until"], pace=Pace.DAILY, care=True if data["do"] == "nurse" else None)


class WoundRulesForm(forms.Form):
    """Changes a campaign's wound rules. Each choice is a button."""

    ruleset = forms.CharField()
