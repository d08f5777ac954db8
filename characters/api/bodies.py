"""What a request may hold, where that is not simply a character file or one of its events."""

import re
from decimal import Decimal
from typing import Annotated, Any, Literal, Self
from uuid import UUID

from pydantic import Field, model_validator

from campaign.forms.fields import DiceField, FormulaField
from characters.exchange.format import events
from characters.exchange.format.values import Between, Name, Points, Record, at_most, formula_for
from rules import limits
from rules.play.chances import EASIEST, HARDEST

Dice = formula_for(DiceField())
Chance = formula_for(FormulaField(0, limits.CHANCE))
_HAS_DICE = re.compile(r"\b\d*d[\d%]", re.IGNORECASE)
_DICE_NAME = re.compile(r"chance|reaction_time|(damage|healing|total)_d\d+")
_DICE_NAMES = "chance, reaction_time, or a name such as damage_d8, healing_d4 or total_d6"


class RollBody(Record):
    """Give one of `name`, `formula` and `chance`."""

    name: Name | None = Field(None, description="A skill, item or power that has a roll, or a figure's name or key.")
    formula: Dice | None = Field(None, description="Dice to add up, such as 2d6 + STBonus / 20.")  # type: ignore[valid-type]
    chance: Chance | None = Field(None, description="A number or formula to roll under on d100.")  # type: ignore[valid-type]
    kind: Literal["skill", "item", "power"] | None = Field(None, description="Which, where several have the name.")
    targets: Annotated[list[UUID], at_most(limits.COMBATANTS)] = []
    part: events.BodyPart | None = None
    modifier: Annotated[Decimal, Between(-limits.CHANCE, limits.CHANCE, decimals=2)] = Decimal(0)
    metres: Annotated[Decimal, Between(0, limits.METRES, decimals=2)] = Decimal(0)
    difficulty: Annotated[int, Between(HARDEST, EASIEST)] | None = Field(None, description="For perception.")
    secret: bool = False
    dice: dict[str, list[events.Face]] = Field({}, description=f"The faces of real dice, under {_DICE_NAMES}.")

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        """Also takes the other words that come to mind."""
        if isinstance(data, dict):
            data = dict(data)
            if isinstance(data.get("dice"), str) and "formula" not in data:
                data["formula"] = data.pop("dice")
            if "target" in data and "targets" not in data:
                data["targets"] = [data.pop("target")]
            for word in ("roll", "figure"):
                if word in data and not data.keys() & {"name", "formula"}:
                    meant = data.pop(word)
                    data["formula" if _HAS_DICE.search(str(meant)) else "name"] = meant
        return super()._known_keys(data)  # type: ignore[operator]

    @model_validator(mode="after")
    def _one_thing_to_roll(self) -> Self:
        if len(self.model_fields_set & {"name", "formula", "chance"}) != 1:
            raise ValueError("give one of name, formula and chance")
        if not all(map(_DICE_NAME.fullmatch, self.dice)):
            raise ValueError(f"dice: faces go under {_DICE_NAMES}")
        return self


class ClockBody(events.Pass):
    """Each character has the `dice`, as if the pass were in their own file."""

    do: Literal["pass"] = "pass"


class CorrectionBody(events.Hit):
    """Either `strike`, or only the keys that change. `dice` are for rolls that the hit did not need before."""

    do: Literal["hit"] = "hit"
    damage: Points | None = None  # type: ignore[assignment]
    strike: bool = False
    character: UUID | None = Field(None, description="Whose hit it is, if the step hit several.")

    @property
    def changes(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True, exclude={"do", "dice", "strike", "character"})

    @model_validator(mode="after")
    def _strikes_or_changes(self) -> Self:
        if self.strike == bool(self.changes):
            raise ValueError("give either strike, or the keys of the hit that change")
        return self
