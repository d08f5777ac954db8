"""Hits, exertion and pace."""

from dataclasses import dataclass
from uuid import UUID

from django import forms

from campaign.access import Viewer
from campaign.forms.fields import MaskedLineField, NumberField
from characters.fields import part_field, row_field, type_field
from characters.health import operations
from characters.health.forms.base import ActionForm
from characters.ledger.dice import DiceSource
from characters.ledger.turn_order import is_down
from characters.models import Step
from characters.sheet import Sheet
from rules import actions, limits
from rules.actions import Action
from rules.body import actions as body
from rules.body.state import Pace
from rules.body.weapons import WEAPONS
from rules.house import HouseRules
from rules.rulesets import Ruleset
from rules.shapes import Shape


class HitForm(ActionForm):
    """Hurting and healing are its two buttons, since a number pad has no minus key."""

    action_type = actions.Hit
    title = "Hurt or heal"
    rolls_dice = True

    points = NumberField(1, limits.POINTS, error_messages={"required": "Type how many points."})
    part = part_field()
    weapon = forms.ChoiceField(
        required=False,
        choices=[("", "Other"), *((key, f"{each.name} ({each.penetration})") for key, each in WEAPONS.items())],
    )
    type = type_field()
    penetration = NumberField(0, limits.STAT, required=False)
    cause = MaskedLineField(required=False, widget=forms.TextInput({"autocomplete": "off"}))
    surprise = forms.BooleanField(required=False)
    past_vp = forms.BooleanField(required=False, label="Past VP")

    past_armour = forms.BooleanField(required=False)

    def prepare(self) -> None:
        if not self.is_gm:
            del self.fields["past_vp"], self.fields["past_armour"]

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
        return self.build(actions.Hit, {**data, **preset, "damage": data["points"]})

    @property
    def is_past_armour(self) -> bool:
        return bool(self.cleaned_data.get("past_armour"))

    def operate(self, viewer: Viewer, character_id: UUID, dice: DiceSource) -> Step:
        action = self.action()
        if not isinstance(action, actions.Hit):
            return operations.record(viewer, character_id, action, dice)
        return operations.record_hit(viewer, character_id, action, dice, past_armour=self.is_past_armour)


@dataclass(frozen=True)
class BlankHit:
    """All that an empty `HitForm` depends on, for `cached_include`. One waits on every sheet."""

    ruleset: Ruleset
    shape: Shape
    is_gm: bool
    real_dice: bool
    title = HitForm.title

    @property
    def form(self) -> HitForm:
        nobody = Sheet("", self.ruleset, HouseRules(), self.ruleset.specimen, self.ruleset.wounds.state_type())
        form = HitForm(nobody, is_gm=self.is_gm, initial={"real_dice": self.real_dice})
        form.name_parts(self.shape)
        return form


class HealForm(ActionForm):
    """The healing half of the form for hits, in which Enter must not deal a new one."""

    action_type = actions.Heal
    title = "Heal"
    explanation = "Restores points at once. The oldest wound of a part heals first."

    points, part, cause = (HitForm.base_fields[name] for name in ("points", "part", "cause"))

    @classmethod
    def makes_sense(cls, sheet: Sheet) -> bool:
        return bool(sheet.health.wounds)

    def prepare(self) -> None:
        if wounds := self.sheet.health.wounds:
            self.initial = {"part": wounds[-1].part.value, **self.initial}


class ExertForm(ActionForm):
    action_type = body.Exert
    title = "Spend EP"

    ep = NumberField(1, limits.POINTS, label="EP")
    returns = forms.TypedChoiceField(
        coerce=body.Returns,
        choices=[("round", "By the round"), ("hour", "By the hour")],
        required=False,
        empty_value=None,
        label="Comes back",
    )

    @classmethod
    def makes_sense(cls, sheet: Sheet) -> bool:
        return not is_down(sheet)

    def prepare(self) -> None:
        if not self.is_gm:
            del self.fields["returns"]


class PaceForm(ActionForm):
    action_type = body.SetPace
    title = "Pace"

    pace = forms.TypedChoiceField(
        coerce=Pace,
        choices=[("daily", "Daily life"), ("asleep", "Asleep, for eight hours"), ("awake", "Awake, no sleep")],
    )
    row = row_field()

    @classmethod
    def makes_sense(cls, sheet: Sheet) -> bool:
        return not is_down(sheet)

    def prepare(self) -> None:
        self.initial = {"pace": self.sheet.state.pace.value, "row": self.sheet.state.row, **self.initial}

    def action(self) -> Action:
        pace = self.cleaned_data["pace"]
        return body.SetPace(pace, (self.cleaned_data["row"] or 0) if pace is Pace.AWAKE else 0)
