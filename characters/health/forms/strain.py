"""Hits, exertion and pace."""

from django import forms
from django.db import transaction

from campaign.forms.fields import LineField, NumberField
from characters import ledger
from characters.fields import part_field, row_field, type_field
from characters.health.forms.base import ActionForm
from characters.models import Character, Step
from rules import actions, limits
from rules.actions import Action
from rules.body import actions as body
from rules.body.state import Pace
from rules.body.weapons import WEAPONS
from rules.health import Refused


class HitForm(ActionForm):
    """Hurting and healing are its two buttons, since a number pad has no minus key."""

    action_type, title, rolls_dice = actions.Hit, "Hurt or heal", True

    points = NumberField(1, limits.POINTS, error_messages={"required": "Type how many points."})
    part = part_field()
    weapon = forms.ChoiceField(
        required=False,
        choices=[("", "Other"), *((key, f"{each.name} ({each.penetration})") for key, each in WEAPONS.items())],
    )
    type = type_field()
    penetration = NumberField(0, limits.STAT, required=False)
    cause = LineField(required=False, widget=forms.TextInput({"autocomplete": "off"}))
    surprise = forms.BooleanField(required=False)
    past_vp = forms.BooleanField(required=False, label="Past VP")

    past_armour = forms.BooleanField(required=False)
    roll = forms.UUIDField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        if not self.is_gm:
            del self.fields["past_vp"], self.fields["past_armour"], self.fields["roll"]

    def action(self) -> Action:
        data = self.cleaned_data
        if self.data.get("do") == actions.Heal.do:
            return self.build(actions.Heal, data)
        weapon = WEAPONS.get(data.get("weapon", ""))
        preset = (
            {"type": weapon.type, "penetration": weapon.penetration, "cause": data["cause"] or weapon.name}
            if weapon
            else {}
        )
        hit = self.build(actions.Hit, {**data, **preset, "damage": data["points"]})
        return hit if data.get("past_armour") else self.sheet.armoured(hit)

    @transaction.atomic
    def write(self, character: Character, request: ledger.Request) -> Step:
        step = super().write(character, request)
        roll_id = self.cleaned_data.get("roll")
        if roll := roll_id and character.campaign.rolls.filter(pk=roll_id).first():
            if roll.is_sent:
                raise Refused("That roll has been applied already.")
            roll.sent_in = step
            roll.save(update_fields=["sent_in"])
        return step


class ExertForm(ActionForm):
    action_type, title = body.Exert, "Spend EP"

    ep = NumberField(1, limits.POINTS, label="EP")
    returns = forms.TypedChoiceField(
        coerce=body.Returns,
        choices=[("round", "By the round"), ("hour", "By the hour")],
        required=False,
        empty_value=None,
        label="Comes back",
    )

    def prepare(self) -> None:
        if not self.is_gm:
            del self.fields["returns"]


class PaceForm(ActionForm):
    action_type, title = body.SetPace, "Pace"

    pace = forms.TypedChoiceField(
        coerce=Pace,
        choices=[("daily", "Daily life"), ("asleep", "Asleep, for eight hours"), ("awake", "Awake, no sleep")],
    )
    row = row_field()

    def prepare(self) -> None:
        self.initial = {"pace": self.sheet.state.pace.value, "row": self.sheet.state.row, **self.initial}

    def action(self) -> Action:
        pace = self.cleaned_data["pace"]
        return body.SetPace(pace, (self.cleaned_data["row"] or 0) if pace is Pace.AWAKE else 0)
