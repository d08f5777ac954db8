"""Asking for time to pass, and saying beforehand what that will do."""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Viewer
from campaign.forms.fields import GameDateField, NumberField
from characters import access, ledger
from characters.fields import row_field
from characters.health.prognosis import Prognosis
from characters.ledger.step_form import StepForm
from characters.models import Character, Step
from characters.sheet import Sheet, sheet_with_secrets
from rules import calendar, limits
from rules.actions import Action, Care
from rules.body.actions import SetPace
from rules.body.state import Pace
from rules.dice import Dice
from rules.health import Condition, Outcome, Pool, Refused, Result
from rules.passing import pass_alone

SPANS = {"round": "A round", "night": "A night's sleep", "while": "A while", "until": "Until a date"}


@dataclass(frozen=True)
class Foreseen:
    """`after` is None for one who bleeds or is dying, since dice or the GM will decide."""

    character: Character
    sheet: Sheet
    prognosis: Prognosis
    after: Sheet | None = None
    turns: tuple[Outcome, ...] = ()
    pools: tuple[Pool, ...] = ()

    @property
    def points_healed(self) -> int:
        assert self.after is not None
        return sum(wound.left for wound in self.sheet.health.wounds) - sum(
            wound.left for wound in self.after.health.wounds
        )

    @property
    def is_worth_telling(self) -> bool:
        if Condition.DEAD in self.sheet.health.conditions:
            return False
        return self.after is None or bool(
            self.sheet.health.wounds or self.turns or self.pools != self.sheet.health.pools
        )


class PassForm(StepForm):
    span = forms.ChoiceField(choices=list(SPANS.items()), initial="while", widget=forms.RadioSelect, label="Pass")
    amount = NumberField(1, calendar.LONGEST_PASS, required=False, initial=1)
    unit = forms.ChoiceField(choices=[(unit, unit) for unit in calendar.UNITS], required=False, initial="days")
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
        self.viewer, self.campaign = viewer, viewer.campaign
        self.in_play = list(access.with_sheets(access.known(viewer).filter(retired=False, is_object=False)))
        self.fields["until"] = GameDateField(
            self.campaign.calendar, required=False, initial=self.campaign.clock + calendar.DAY
        )
        choices = [(str(each.pk), each.name) for each in self.in_play]
        parked = [str(each.pk) for each in self.in_play if each.parked]
        # Only a tick that was changed counts, so a stale page does not undo what was done on the roster.
        for name, widget in (("parked", forms.CheckboxSelectMultiple), ("was_parked", forms.MultipleHiddenInput)):
            self.fields[name] = LenientChoices(choices=choices, initial=parked, required=False, widget=widget)
        self.fields["parked"].label = "Off the clock"
        if SetPace not in self.campaign.ruleset.wounds.actions:
            del self.fields["pace"], self.fields["row"]

    def clean(self) -> None:
        data, span = self.cleaned_data, self.cleaned_data.get("span")
        # What is typed beside a choice that was not taken does not matter.
        for name, its_span in (("amount", "while"), ("until", "until")):
            if span != its_span:
                self.errors.pop(name, None)
            elif name not in self.errors and data[name] is None:
                self.add_error(name, "Say how long.")
        if self.errors:
            return
        blamed = "until" if span == "until" else "amount"
        if self.seconds <= 0:
            self.add_error(blamed, f"Time only goes forward. It is now {self.campaign.now}.")
        elif self.seconds > calendar.LONGEST_PASS:
            self.add_error(blamed, f"The limit is {limits.PASS_YEARS:,} years at a time.")

    @property
    def seconds(self) -> int:
        match self._chosen("span"):
            case "round":
                return calendar.ROUND
            case "night":
                return calendar.NIGHT
            case "until":
                return int(self._chosen("until") - self.campaign.clock)
        return int(self._chosen("amount") * calendar.UNITS[self._chosen("unit") or "days"])

    @property
    def ends_at(self) -> int:
        return self.campaign.clock + self.seconds

    def write(self, request: ledger.Request) -> Step:
        with ledger.step(self.campaign, "pass", request, self.what_is_asked) as draft:
            if self.seconds <= 0:
                raise Refused(f"The clock has moved on meanwhile. It is now {self.campaign.now}.")
            for pending in draft.everyone(retired=False, is_object=False):
                if (parked := self._will_be_parked(pending.character)) != pending.character.parked:
                    pending.edit("parked", parked)
                for action in self._orders(pending.character, pending.sheet):
                    with suppress(Refused):
                        draft.act(pending.character, action)
            draft.pass_time(self.seconds, a_nights_sleep=self.cleaned_data["span"] == "night")
        return draft.step

    def preview(self) -> list[Foreseen]:
        """On dice of its own. Those in danger come first."""
        foreseen = [self._foresee(each) for each in self.in_play if not self._will_be_parked(each)]
        return sorted((each for each in foreseen if each.is_worth_telling), key=lambda each: each.after is not None)

    def _foresee(self, character: Character) -> Foreseen:
        sheet, dice = sheet_with_secrets(character), Dice(Random(0))
        rules = sheet.ruleset.wounds
        for action in self._orders(character, sheet):
            with suppress(Refused):
                sheet = replace(
                    sheet, state=rules.act(sheet.health.profile, sheet.state, action, sheet.clock, dice).state
                )
        if {Condition.BLEEDING, Condition.DYING} & set(sheet.health.conditions):
            return Foreseen(character, sheet, Prognosis(sheet))
        result = Result(sheet.state)
        if not sheet.health.is_at_rest:
            result = pass_alone(rules, sheet.health.course, sheet.state, sheet.clock, self.seconds, dice)
        turns = [each for each in result.outcomes if each.begins or each.ends][:4] + sheet.new_ages(self.ends_at)
        pools = rules.pools(sheet.health.course.at(self.ends_at), result.state)
        return Foreseen(character, sheet, Prognosis(sheet), replace(sheet, state=result.state), tuple(turns), pools)

    def _orders(self, character: Character, sheet: Sheet) -> list[Action]:
        if not character.in_the_party or self._will_be_parked(character):
            return []
        orders: list[Action] = []
        pace = "asleep" if self._chosen("span") == "night" else self._chosen("pace")
        if pace and "pace" in self.fields:
            row = (self._chosen("row") or 0) if pace == Pace.AWAKE else 0
            # Setting the same row again would end it, and free the EP that it holds.
            if (sheet.state.pace, sheet.state.row) != (pace, row):
                orders.append(SetPace(Pace(pace), row))
        if (care := self._chosen("care")) and sheet.state.under_care != (care == "on"):
            orders.append(Care(on=care == "on"))
        return orders

    def _will_be_parked(self, character: Character) -> bool:
        ticked, was = (str(character.pk) in self._chosen(name) for name in ("parked", "was_parked"))
        return character.parked if ticked == was else ticked

    def _chosen(self, name: str) -> Any:
        if name not in self.fields:
            return None
        return self.cleaned_data.get(name) if self.is_bound else self[name].initial


class LenientChoices(forms.MultipleChoiceField):
    """A character who was retired or deleted while the page stood open is no error."""

    def valid_value(self, value: str) -> bool:
        return True
