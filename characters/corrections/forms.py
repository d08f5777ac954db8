"""A correction is previewed, with real dice if they are wanted, and then confirmed with the same dice."""

import json
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict
from pydantic import TypeAdapter, ValidationError

from campaign.access import Viewer
from campaign.forms.editing import EditForm
from campaign.forms.fields import GameDateField, MaskedLineField, NumberField
from campaign.refusals import Refused
from characters import access
from characters.corrections import operations
from characters.corrections.plan import Correction, Revision, WriteIn
from characters.fields import part_field, type_field
from characters.health.forms.base import ActionForm
from characters.ledger.dice import DiceSource
from characters.ledger.step_form import StepForm
from characters.models import Character, Step
from rules import limits
from rules.actions import AddWound, Hit
from rules.shapes import Shape

_FACES = TypeAdapter(dict[str, dict[str, list[int]]])
_OF_A_HIT = ("penetration", "surprise", "past_vp", "past_armour")
_OF_A_WOUND = ("injury", "permanent", "deadly")


class CorrectionForm(StepForm):
    damage = NumberField(0, limits.POINTS)
    part = part_field()
    type = type_field()
    penetration = NumberField(0, limits.STAT, required=False)
    cause = MaskedLineField(required=False, widget=forms.TextInput({"autocomplete": "off"}))
    injury = NumberField(0, limits.POINTS, required=False, label="Of them, Injury")
    permanent = NumberField(0, limits.POINTS, required=False, label="Of those, Permanent")
    deadly = NumberField(0, limits.POINTS, required=False, label="Of those, Deadly")
    surprise = forms.BooleanField(required=False)
    past_vp = forms.BooleanField(required=False, label="Past VP")
    past_armour = forms.BooleanField(required=False)

    def __init__(
        self, viewer: Viewer, character: Character, data: QueryDict | None, is_a_hit: bool, **kwargs: Any
    ) -> None:
        super().__init__(data, **kwargs)
        self.viewer = viewer
        self.character = character
        self.is_a_hit = is_a_hit
        self.has_parts = character.ruleset.wounds.has_parts
        self.preview: Correction | None = None
        self.stale = ""
        self.name_parts(Shape(character.shape))
        left_out = (*(_OF_A_WOUND if is_a_hit else _OF_A_HIT), *(() if self.has_parts else ActionForm.FOR_BODIES))
        self.fields = {name: field for name, field in self.fields.items() if name not in left_out}
        if not is_a_hit:
            self.fields["damage"] = NumberField(1, limits.POINTS, label="Points lost then")

    def asked(self) -> Revision | WriteIn:
        raise NotImplementedError

    @property
    def values(self) -> dict[str, Any]:
        """A number that is left out is 0."""
        typed = {name: self.cleaned_data[name] for name in CorrectionForm.declared_fields if name in self.fields}
        return {name: 0 if value is None else value for name, value in typed.items() if name != "real_dice"}

    @property
    def new_dice(self) -> str:
        return json.dumps(self.preview and self.preview.new_dice)

    def submit(self) -> Step | None:
        """The step, if a preview was confirmed and still holds. Otherwise the form gains a preview, or a question."""
        if self.is_valid() and (previewed := self.data.get("confirm")):
            try:
                dice = DiceSource(_FACES.validate_json(self.data.get("new_dice", "")), None)
            except ValidationError as error:
                raise BadRequest from error
            try:
                return operations.correct(self.viewer, self.asked(), dice, previewed)
            except Refused:
                # If it can no longer be done at all, the new preview says why.
                self.stale = operations.STALE
        self.preview = self.attempt(lambda dice: Correction(self.viewer, self.asked(), dice))
        if self.preview:
            self.question = None
        return None


class RevisionForm(CorrectionForm, EditForm):
    """Only a box that was changed counts, so an old page does not take back someone else's correction."""

    target = forms.TypedChoiceField(coerce=UUID, required=False, empty_value=None)
    strike = forms.BooleanField(required=False, label="It never happened: strike it out")
    field_order = ["damage", "part", "type", "penetration", "target"]

    def __init__(self, viewer: Viewer, character: Character, data: QueryDict | None, hit: Revision) -> None:
        initial = {**hit.changes, "target": character.pk}
        super().__init__(viewer, character, data, "past_armour" in initial, initial=initial)
        self.hit = hit
        in_play = access.known(viewer).filter(retired=False).exclude(pk=character.pk)
        others = in_play.order_by("is_npc", "name_order").values_list("pk", "name")
        self.fields["target"].choices = [(character.pk, character.name), *others]  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.cleaned_data["strike"]:
            # The other boxes are out of sight then, and count for nothing.
            self.errors.clear()

    def asked(self) -> Revision:
        data = self.cleaned_data
        hit = replace(self.hit, changes={}, character_id=self.character.pk)
        if data["strike"]:
            return replace(hit, strike=True)
        edited = self.edits()
        changes = {name: value for name, value in self.values.items() if name in edited}
        return replace(hit, changes=changes, target_id=data["target"])


class WriteInForm(CorrectionForm):
    def __init__(self, viewer: Viewer, character: Character, data: QueryDict | None, is_a_hit: bool) -> None:
        super().__init__(viewer, character, data, is_a_hit)
        now = viewer.campaign.clock
        self.fields["at"] = GameDateField(viewer.campaign.calendar, not_after=now, initial=now, label="Taken")
        self.order_fields(["damage", "part", "type", "penetration", "at"])

    def asked(self) -> WriteIn:
        values = {**self.values, "points": self.cleaned_data["damage"]}
        action: Hit | AddWound = ActionForm.build(Hit, values) if self.is_a_hit else ActionForm.build(AddWound, values)
        return WriteIn(self.character.pk, self.cleaned_data["at"], action, values.get("past_armour", False))
