"""A form for each kind of roll, built from the fields of its request."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from dataclasses import fields as dataclass_fields
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Any, TypeVar
from uuid import UUID

from django import forms
from django.http import QueryDict

from campaign.access import Viewer
from campaign.forms.editing import EditForm
from campaign.forms.fields import DiceField, FormulaField, NumberField
from campaign.models import Campaign
from characters import access
from characters.fields import part_field, type_field
from characters.ledger.dice import DiceSource
from characters.ledger.step_form import StepForm
from characters.models import Character, Roll, Skill, Step
from characters.models.character import IN_THE_PARTY
from characters.rolls import operations
from characters.rolls.panel import ROLLED_FIGURES, UseLine
from characters.rolls.targets import Picker
from rules import limits
from rules.actions import Part
from rules.play.chances import EASIEST, HARDEST
from rules.play.requests import Avoidance, Check, Perceive, Reaction, Request
from rules.play.scene import Light
from rules.skills import SkillKind

Asked = TypeVar("Asked", bound=Request)

TITLES = {
    "avoid": "Avoid",
    "perceive": "Perception",
    "spot_sneak": "Spot a sneak",
    "reaction_time": "Reaction time",
    "range": "At range",
    "maneuver": "Maneuver",
    "react": "Reaction",
    "attack": "Attack",
    "save": "Saving throw, 2d10",
    "chance": "Any chance",
    "dice": "Any dice",
}


def _one_of(kind: type[StrEnum]) -> forms.Field:
    choices = [(each.value, getattr(each, "label", each.capitalize())) for each in kind]
    return forms.TypedChoiceField(coerce=kind, choices=choices, initial=choices[0][0])


FIELDS: dict[str, Callable[[], forms.Field]] = {
    "against": lambda: _one_of(Avoidance),
    "reaction": lambda: _one_of(Reaction),
    "base_damage": lambda: NumberField(0, limits.POINTS, required=False, label="Base damage"),
    "chance": lambda: NumberField(0, limits.CHANCE, decimals=2, label="Chance, %"),
    "damage": lambda: DiceField(label="Damage dice"),
    "dice": lambda: DiceField(widget=forms.TextInput({"placeholder": "2d6+1"})),
    "type": type_field,
    "penetration": lambda: NumberField(0, limits.STAT, required=False),
    "difficulty": lambda: NumberField(HARDEST, EASIEST, initial=5, label="Rating, 1–10"),
    "sneak_roll": lambda: NumberField(1, 100, label="Their roll"),
    "sneak_skill": lambda: NumberField(0, limits.CHANCE, decimals=2, label="Their skill, %"),
    "metres": lambda: NumberField(0, limits.METRES, decimals=2, required=False, label="Metres"),
    "modifier": lambda: NumberField(-limits.CHANCE, limits.CHANCE, decimals=2, required=False),
    "target": lambda: FormulaField(label="Against", help_text="A number, or a formula such as Willpower."),
    "bonus_pool": lambda: NumberField(-limits.CHANCE, limits.CHANCE, required=False, label="Bonus Pool"),
}


def request_from(kind: type[Asked], typed: dict[str, Any]) -> Asked:
    given: dict[str, Any] = {"metres": 0} if "metres" in fields_of(kind) else {}
    for name in fields_of(kind):
        if (value := typed.get(name)) is not None:
            given[name] = Fraction(value) if isinstance(value, Decimal) else value
    return kind(**given)


def fields_of(kind: type[Request]) -> list[str]:
    own = {each.name for each in dataclass_fields(kind)}
    return [name for name in FIELDS if name in own]


class AimedForm(StepForm):
    """Its `targets` and its `part` come from the picker, whose buttons are no fields of its own."""

    def __init__(self, data: QueryDict | None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.targets: list[UUID] = []
        self.part: Part | None = None

    def clean(self) -> None:
        assert isinstance(self.data, QueryDict)
        self.targets = [forms.UUIDField().clean(each) for each in self.data.getlist("targets")]
        self.part = part_field(empty_value=None).clean(self.data.get("part"))


class OfferForm(AimedForm):
    past_armour = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, **kwargs: Any) -> None:
        super().__init__(data, auto_id="offer_%s", **kwargs)

    def confirm(self, viewer: Viewer, roll_id: UUID) -> Step | None:
        return self.attempt(
            lambda dice: operations.confirm(
                viewer,
                roll_id,
                dice,
                targets=self.targets,
                part=self.part,
                past_armour=self.cleaned_data["past_armour"],
            )
        )


class SceneForm(EditForm):
    light = forms.ChoiceField(choices=[(each.value, each.label) for each in Light])
    surroundings = forms.CharField(
        required=False,
        max_length=limits.NAME_LENGTH,
        help_text="Such as Forest. Whoever has no Environment skill of that name notices less.",
        widget=forms.TextInput({"list": "environments"}),
    )

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        saved = {"light": campaign.light, "surroundings": campaign.surroundings}
        super().__init__(data, initial=saved, auto_id="scene_%s")
        skills = Skill.objects.filter(character__campaign=campaign, kind=SkillKind.ENVIRONMENT)
        self.environments = skills.order_by("name").values_list("name", flat=True).distinct()


class RollForm(AimedForm):
    """Asks for a roll. With no `kind`, it takes a tap: on a skill, item or power (`saved`), or on a `figure`."""

    secret = forms.BooleanField(required=False)

    def __init__(self, kind: type[Request] | None, data: QueryDict | None, **kwargs: Any) -> None:
        super().__init__(data, auto_id="roll_%s", **kwargs)
        self.request_type = kind
        self.picker: Picker | None = None
        self.aimed: UseLine | None = None
        self.kind = kind.kind if kind else ""
        for name in fields_of(kind) if kind else ("metres", "modifier"):
            self.fields[name] = FIELDS[name]()

    @property
    def title(self) -> str:
        return TITLES[self.kind] if self.kind else "Roll"

    @property
    def is_asking(self) -> bool:
        """Whether it needs an answer before anything is rolled."""
        return bool(self.kind or self.picker or self.question or self.errors)

    @property
    def own_fields(self) -> list[forms.BoundField]:
        return [field for field in super().own_fields if field.name != "secret"]

    def roll(self, viewer: Viewer, character_id: UUID) -> Roll | None:
        return self.attempt(lambda dice: self._operate(viewer, character_id, dice))

    def _operate(self, viewer: Viewer, character_id: UUID, dice: DiceSource) -> Roll:
        data = self.cleaned_data
        if self.request_type:
            asked = request_from(self.request_type, data)
            return operations.roll(viewer, character_id, asked, dice, secret=data["secret"])
        if of_a_figure := ROLLED_FIGURES.get(self.data.get("figure", "")):
            if isinstance(of_a_figure, Check):
                of_a_figure = replace(of_a_figure, modifier=Fraction(data["modifier"] or 0))
            return operations.roll(viewer, character_id, of_a_figure, dice, secret=data["secret"])
        if name := self.data.get("figure"):
            modifier = Fraction(data["modifier"] or 0)
            return operations.roll_house_figure(
                viewer, character_id, name, dice, modifier=modifier, secret=data["secret"]
            )
        return operations.use(
            viewer,
            character_id,
            self.data.get("saved", ""),
            dice,
            targets=self.targets,
            part=self.part,
            modifier=Fraction(data["modifier"] or 0),
            metres=Fraction(data["metres"] or 0),
            secret=data["secret"],
        )


@dataclass(frozen=True)
class BlankRoll:
    """All that the empty `RollForm` of a sheet is shown with, for `cached_include`."""

    url: str
    menu: tuple[tuple[str, str], ...]
    may_roll: bool
    log_url: str

    @property
    def form(self) -> RollForm:
        return RollForm(None, None)


class NoticingForm(StepForm):
    """One perception roll for each of several characters, in secret."""

    def __init__(self, viewer: Viewer, characters: list[Character], data: QueryDict | None) -> None:
        super().__init__(data)
        self.viewer = viewer
        self.characters = characters
        for name in ("difficulty", "metres"):
            self.fields[name] = FIELDS[name]()

    def perceive(self) -> Perceive:
        return request_from(Perceive, self.cleaned_data)


def party_of(viewer: Viewer) -> list[Character]:
    return list(access.known(viewer).filter(IN_THE_PARTY, retired=False, parked=False, approved=True))
