"""What every form that writes to the ledger shares: real dice."""

from collections.abc import Callable
from dataclasses import dataclass
from random import SystemRandom
from typing import Annotated, Any, TypeVar

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict
from pydantic import Field, TypeAdapter, ValidationError

from campaign.forms.fields import NumberField
from campaign.forms.refusals import refusal_on
from characters.ledger.dice import DiceSource
from characters.models import Character
from rules.dice import DiceNeeded, NoSuchFace
from rules.shapes import Shape, names_among

Done = TypeVar("Done")


@dataclass
class Question:
    """The dice that the rules call for next, and later the answer."""

    whose: str
    name: str
    count: Annotated[int, Field(ge=1, le=100)]
    sides: Annotated[int, Field(ge=1, le=10_000)]
    title: str
    faces: list[int]

    @property
    def dice(self) -> str:
        return f"{self.count}d{self.sides}"


_QUESTIONS = TypeAdapter(list[Question])


class FaceField(NumberField):
    def to_python(self, value: Any) -> Any:
        face = super().to_python(value)
        # A real d10 shows 0 for 10, and a pair of them 00 for 100.
        return self.high if face == 0 and self.high in (10, 100) else face


class StepForm(forms.Form):
    """A form whose action may roll dice.

    With real dice, the action is tried again after each answer, and nothing is stored until none is missing.
    """

    use_required_attribute = False

    real_dice = forms.BooleanField(label="Real dice", required=False)

    def __init__(self, data: QueryDict | None = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.answered: list[Question] = []
        self.question: Question | None = None
        if data and data.get("real_dice") and data.get("dice_so_far"):
            try:
                *self.answered, question = _QUESTIONS.validate_json(str(data["dice_so_far"]))
            except (ValidationError, ValueError) as error:
                raise BadRequest from error
            self._ask(question, required="roll_the_rest" not in data)

    @property
    def dice_so_far(self) -> str:
        return _QUESTIONS.dump_json([*self.answered, self.question]).decode() if self.question else ""

    @property
    def face_boxes(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("face_")]

    @property
    def own_fields(self) -> list[forms.BoundField]:
        return [each for each in self.visible_fields() if not each.name.startswith(("real_dice", "face_"))]

    def focus(self, *, on_an_empty_box: bool = False) -> None:
        """Puts the cursor in the first box, or in the first that is still to fill in."""
        empty = [box for box in self.own_fields if on_an_empty_box and not box.value()]
        if boxes := empty or self.own_fields:
            boxes[0].field.widget.attrs["autofocus"] = True

    def name_parts(self, *shapes: Shape) -> None:
        if set(shapes) != {Shape.PERSON} and "part" in self.fields:
            box: Any = self.fields["part"]
            names = names_among(shapes)
            box.choices = [(key, names.get(key, label)) for key, label in box.choices]

    def attempt(self, operate: Callable[[DiceSource], Done]) -> Done | None:
        """Calls an operation with the form's dice. None if the form must be shown again, with errors or a question."""
        if not self.is_valid():
            return None
        try:
            with refusal_on(self):
                return operate(self._dice())
        except DiceNeeded as needed:
            self._ask_next(needed)
        except NoSuchFace as error:
            self.add_error(None, str(error))
        return None

    def _dice(self) -> DiceSource:
        faces: dict[str, dict[str, list[int]]] = {}
        for each in self._with_the_answer():
            faces.setdefault(each.whose, {}).setdefault(each.name, []).extend(each.faces)
        asking = self.cleaned_data["real_dice"] and "roll_the_rest" not in self.data
        return DiceSource(faces, None if asking else SystemRandom())

    def _with_the_answer(self) -> list[Question]:
        if self.question is None:
            return self.answered
        self.question.faces = [face for box in self.face_boxes if (face := self.cleaned_data[box.name])]
        return [*self.answered, self.question]

    def _ask_next(self, needed: DiceNeeded) -> None:
        self.answered = self._with_the_answer()
        whose = needed.whose
        assert isinstance(whose, Character)
        for box in self.face_boxes:
            self.data = _with(self.data, **{box.html_name: ""})
            del self.fields[box.name], self._bound_fields_cache[box.name]  # type: ignore[attr-defined]
        self._ask(Question(str(whose.pk), needed.name, needed.count, needed.sides, f"{whose}: {needed.title}", []))

    def _ask(self, question: Question, required: bool = True) -> None:
        self.question = question
        for number in range(1, question.count + 1):
            self.fields[f"face_{number}"] = FaceField(1, question.sides, label=f"d{question.sides}", required=required)
        self.fields["face_1"].widget.attrs["autofocus"] = True


def _with(data: Any, **changes: str) -> QueryDict:
    changed: QueryDict = data.copy()
    for name, value in changes.items():
        changed[name] = value
    return changed
