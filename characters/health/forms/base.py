"""What the forms for an action on one character share."""

from dataclasses import fields as dataclass_fields
from typing import Any, ClassVar, TypeVar
from uuid import UUID

from django.http import QueryDict

from campaign.access import Viewer
from characters.health import operations
from characters.ledger.dice import DiceSource
from characters.ledger.step_form import StepForm
from characters.models import Step
from characters.sheet import Sheet
from rules.actions import Action

Built = TypeVar("Built", bound=Action)


class ActionForm(StepForm):
    """The form of one action on someone's health.

    Its fields are named after those of its action. Rules with one pool leave out the ones in `FOR_BODIES`.
    """

    FOR_BODIES = ("part", "type", "weapon", "penetration", "surprise", "past_vp", "injury", "permanent", "deadly")
    action_type: ClassVar[type[Action]]
    title: ClassVar[str]
    explanation = ""
    rolls_dice: ClassVar[bool] = False

    def __init__(self, sheet: Sheet, data: QueryDict | None = None, *, is_gm: bool = True, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.sheet = sheet
        self.is_gm = is_gm
        self.has_parts = sheet.health.has_parts
        self.prepare()
        self.name_parts(sheet.shape)
        if not self.has_parts:
            self.fields = {name: field for name, field in self.fields.items() if name not in self.FOR_BODIES}

    @property
    def do(self) -> str:
        return self.action_type.do

    @property
    def button(self) -> str:
        return self.title

    @classmethod
    def is_offered(cls, sheet: Sheet) -> bool:
        return cls.action_type in sheet.ruleset.wounds.actions

    @classmethod
    def makes_sense(cls, sheet: Sheet) -> bool:
        """Whether it would do anything for them as they are now."""
        return True

    def prepare(self) -> None:
        pass

    def action(self) -> Action:
        return self.build(self.action_type, self.cleaned_data)

    def record(self, viewer: Viewer, character_id: UUID) -> Step | None:
        return self.attempt(lambda dice: self.operate(viewer, character_id, dice))

    def operate(self, viewer: Viewer, character_id: UUID, dice: DiceSource) -> Step:
        """Hands what was typed to its operation."""
        return operations.record(viewer, character_id, self.action(), dice)

    @staticmethod
    def build(action_type: type[Built], values: dict[str, Any]) -> Built:
        names = [each.name for each in dataclass_fields(action_type)]
        return action_type(**{name: values[name] for name in names if values.get(name) is not None})
