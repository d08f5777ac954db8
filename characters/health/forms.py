"""One form for each thing that can be done to a character's health."""

from dataclasses import fields as dataclass_fields
from typing import Any, ClassVar, TypeVar

from django import forms
from django.db import transaction
from django.http import QueryDict

from campaign.fields import GameDateField, LineField, NumberField
from campaign.models import User
from characters.health import ledger
from characters.health.step_form import StepForm
from characters.models import Character, Step
from characters.sheet import Sheet
from rules import actions, limits
from rules.actions import Action, DamageType, Part
from rules.body import actions as body
from rules.body.charts import describe_row
from rules.body.state import Pace
from rules.body.weapons import WEAPONS
from rules.health import Condition, Refused, Wound

Built = TypeVar("Built", bound=Action)
HIGHEST_ROW = 24


def part_field(*first: tuple[str, str], **kwargs: Any) -> forms.Field:
    choices = [*first, *((part.value, part.label) for part in Part)]
    return forms.TypedChoiceField(coerce=Part, choices=choices, required=False, **{"empty_value": Part.BODY, **kwargs})


def type_field() -> forms.Field:
    choices = [(each.value, each.capitalize()) for each in DamageType]
    return forms.TypedChoiceField(
        coerce=DamageType, choices=choices, required=False, empty_value=DamageType.BLUDGEONING
    )


def row_field() -> forms.Field:
    choices = [(row, f"Row {row}: {describe_row(row)}") for row in range(HIGHEST_ROW + 1)]
    return forms.TypedChoiceField(coerce=int, choices=choices, required=False, empty_value=None, label="If awake")


class ActionForm(StepForm):
    """Its fields are named after those of its action. Rules with one pool leave out the ones in `FOR_BODIES`."""

    FOR_BODIES = ("part", "type", "weapon", "penetration", "surprise", "past_vp", "injury", "permanent", "deadly")
    action_type: ClassVar[type[Action]]
    title: ClassVar[str]
    explanation: ClassVar[str] = ""
    rolls_dice: ClassVar[bool] = False

    def __init__(self, sheet: Sheet, data: QueryDict | None = None, *, is_gm: bool = True, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.sheet, self.is_gm = sheet, is_gm
        self.has_parts = body.Bind in sheet.ruleset.wounds.actions
        self.prepare()
        if not self.has_parts:
            self.fields = {name: field for name, field in self.fields.items() if name not in self.FOR_BODIES}

    @property
    def do(self) -> str:
        return self.action_type.do

    @classmethod
    def is_offered(cls, sheet: Sheet) -> bool:
        return cls.action_type in sheet.ruleset.wounds.actions

    def prepare(self) -> None:
        pass

    def start_at(self, wounds: list[Wound]) -> None:
        if wounds:
            self.fields["part"].initial = wounds[0].part.value

    def action(self) -> Action:
        return self.build(self.action_type, self.cleaned_data)

    def record(self, character: Character, by: User) -> Step | None:
        return self.attempt(by, lambda asked: self.write(character, asked))

    def write(self, character: Character, request: ledger.Request) -> Step:
        return ledger.record(character, self.action(), request)

    @staticmethod
    def build(action_type: type[Built], values: dict[str, Any]) -> Built:
        names = [each.name for each in dataclass_fields(action_type)]
        return action_type(**{name: values[name] for name in names if values.get(name) is not None})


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
        sent = self.cleaned_data.get("roll")
        if sent and (roll := character.campaign.rolls.filter(pk=sent).first()):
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


class BleedingForm(ActionForm):
    def bleeding_parts(self) -> list[Part]:
        """Refuses a treatment that would do nothing, so that nobody thinks it has."""
        bleeding, chosen = (
            [each.part for each in self.sheet.state.parts if each.bleeding_every],
            self.cleaned_data.get("part"),
        )
        if not bleeding or (chosen and chosen not in bleeding):
            self.add_error("part", f"{chosen.label if chosen else 'Nothing'} is {'not ' if chosen else ''}bleeding.")
        return bleeding


class FirstAidForm(BleedingForm):
    action_type, title, rolls_dice = body.FirstAid, "First aid", True
    explanation = "A success doubles the time between the part's bleeding rolls."

    part = part_field(("", "Whichever bleeds"), empty_value=None)
    chance = NumberField(0, limits.STAT, label="Helper's chance, %")
    field_order = ["chance"]

    def clean(self) -> None:
        bleeding = self.bleeding_parts()
        if bleeding and not self.cleaned_data.get("part"):
            self.cleaned_data["part"] = bleeding[0]


class BindForm(BleedingForm):
    action_type, title, explanation = body.Bind, "Bind", "Stops the bleeding, with no roll."

    part = part_field(("", "Every part"), empty_value=None)

    def clean(self) -> None:
        self.bleeding_parts()


class StabiliseForm(ActionForm):
    action_type, title = body.Stabilise, "Stabilise"
    explanation = "Ends dying, stops all bleeding, and leaves Deadly points merely Permanent."


class CareForm(ActionForm):
    action_type, title, explanation = actions.Care, "Care", "Someone under care heals twice as fast."

    on = forms.BooleanField(required=False, label="Under care")

    def prepare(self) -> None:
        self.fields["on"].initial = not self.sheet.state.under_care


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


class CureForm(ActionForm):
    action_type, title = body.Cure, "Cure"
    explanation = "Removes Permanent points, or a disability's. The DP that it frees then heals as usual."

    what = forms.ChoiceField()
    points = NumberField(1, limits.POINTS)

    def prepare(self) -> None:
        parts = dict.fromkeys(wound.part for wound in self.sheet.wounds if wound.permanent)
        disabilities = [(f"disability {each.name}", each.name) for each in self.sheet.state.disabilities]
        choices = [*((f"part {part}", part.label) for part in parts), *disabilities]
        self.fields["what"] = forms.ChoiceField(choices=choices or [("", "Nothing is Permanent")])

    def action(self) -> Action:
        kind, name = self.cleaned_data["what"].split(" ", 1)
        points = self.cleaned_data["points"]
        return body.Cure(points, part=Part(name)) if kind == "part" else body.Cure(points, disability=name)


class DisabilityForm(ActionForm):
    action_type, title = body.TakeDisability, "Take a disability"
    explanation = "Trades an Injury's Permanent points for a disability that is one point stronger."

    part = part_field()
    name = LineField(label="Disability")

    def prepare(self) -> None:
        self.start_at([wound for wound in self.sheet.wounds if wound.permanent])


class ResizeForm(ActionForm):
    action_type, title = body.Resize, "Resize"
    explanation = "Overrides Body DP, and scales every wound with it."

    body_dp = NumberField(1, limits.POINTS, label="New Body DP")


class AdjustForm(ActionForm):
    action_type, title, explanation = body.Adjust, "Adjust", "Sets by hand how much of a pool is lost."

    pool = forms.TypedChoiceField(
        coerce=body.Adjustable,
        choices=[
            ("vp", "VP"),
            ("round_ep", "Round EP"),
            ("hour_ep", "Hour EP"),
            ("held_ep", "Held EP"),
            ("bludgeoning", "Bludgeoning DP"),
            ("penetrating", "Penetrating DP"),
        ],
    )
    part = part_field(label="Part, for DP")
    lost = NumberField(0, limits.POINTS)
    reason = LineField()


class WakeForm(ActionForm):
    action_type, title, explanation = body.Wake, "Wake", "Ends sleep or unconsciousness now."


class DeclareDeadForm(ActionForm):
    action_type, title, explanation = body.DeclareDead, "Declare dead", "Under these rules only a GM kills."

    @classmethod
    def is_offered(cls, sheet: Sheet) -> bool:
        return super().is_offered(sheet) and Condition.DEAD not in sheet.conditions


class ReviveForm(ActionForm):
    action_type, title, explanation = body.Revive, "Revive", "Brings the character back, stabilised, with their wounds."

    @classmethod
    def is_offered(cls, sheet: Sheet) -> bool:
        return super().is_offered(sheet) and Condition.DEAD in sheet.conditions


class WoundForm(ActionForm):
    points = NumberField(1, limits.POINTS, label="Points still lost")
    cause = LineField(required=False)
    injury = NumberField(0, limits.POINTS, required=False, label="Of them, Injury")
    permanent = NumberField(0, limits.POINTS, required=False, label="Of those, Permanent")
    deadly = NumberField(0, limits.POINTS, required=False, label="Of those, Deadly")

    def prepare(self) -> None:
        assert self.sheet.calendar is not None
        now = self.sheet.clock
        self.fields["taken_at"] = GameDateField(self.sheet.calendar, not_after=now, initial=now, label="Taken")


class AddWoundForm(WoundForm):
    action_type, title = actions.AddWound, "Write in a wound"
    explanation = "For an old wound from paper, or one that was missed. No dice are rolled."

    part = part_field()
    type = type_field()
    field_order = ["points", "part", "type"]


class AmendWoundForm(WoundForm):
    action_type, title = actions.AmendWound, "Amend the wound"
    explanation = "A new step that puts this wound right, and touches nobody else."

    number = forms.IntegerField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        for wound in self.sheet.wounds:
            if str(wound.number) == str(self.initial.get("number")):
                self.initial = {**vars(wound), "points": wound.left}

    def action(self) -> Action:
        blanks = {name: 0 for name in ("injury", "permanent", "deadly") if self.cleaned_data.get(name) is None}
        return self.build(actions.AmendWound, {**self.cleaned_data, **blanks})


class StrikeWoundForm(ActionForm):
    action_type, title = actions.StrikeWound, "Strike out the wound"

    number = forms.IntegerField(widget=forms.HiddenInput)


# In the order of the panel's menu. The last two are reached from a wound.
MENU = (
    *(HitForm, ExertForm, FirstAidForm, BindForm, StabiliseForm, CareForm, PaceForm, WakeForm, CureForm),
    *(DisabilityForm, ResizeForm, AdjustForm, AddWoundForm, DeclareDeadForm, ReviveForm),
)
FORMS: dict[str, type[ActionForm]] = {form.action_type.do: form for form in (*MENU, AmendWoundForm, StrikeWoundForm)}
FORMS[actions.Heal.do] = HitForm
