"""What happens to a character in a file, in order."""

from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from characters.exchange.values import Between, Line, Points, Record, match, one_of
from rules import actions, calendar, limits
from rules.actions import DamageType, Part

Face = Annotated[int, Between(1, 100)]
BodyPart = Annotated[Part, one_of(Part)]
Span = Annotated[Decimal, Between(0, calendar.LONGEST_PASS, decimals=6)]


class Event(Record):
    action_type: ClassVar[type[actions.Action]]

    do: str
    dice: dict[str, list[Face]] = {}

    def action(self) -> actions.Action:
        return self.action_type(**{key: value for key, value in self if key not in Event.model_fields})


class Hit(Event):
    action_type = actions.Hit
    do: Literal["hit"]
    damage: Points
    type: Annotated[DamageType, one_of(DamageType)] = DamageType.BLUDGEONING
    part: BodyPart = Part.BODY
    penetration: Annotated[int, Between(0, limits.STAT)] = 0
    surprise: bool = False
    past_vp: bool = False
    cause: Line = ""


class Heal(Event):
    action_type = actions.Heal
    do: Literal["heal"]
    points: Points
    part: BodyPart = Part.BODY


class Care(Event):
    action_type = actions.Care
    do: Literal["care"]
    on: bool


class Pass(Event):
    do: Literal["pass"]
    seconds: Span = Decimal(0)
    rounds: Span = Decimal(0)
    minutes: Span = Decimal(0)
    hours: Span = Decimal(0)
    days: Span = Decimal(0)

    @property
    def length(self) -> Decimal:
        return sum((getattr(self, unit) * seconds for unit, seconds in calendar.UNITS.items()), Decimal(0))

    @model_validator(mode="after")
    def _a_length_within_the_limit(self) -> Self:
        if not self.model_fields_set & calendar.UNITS.keys():
            raise ValueError(f"a pass needs one of {', '.join(calendar.UNITS)}")
        if self.length > calendar.LONGEST_PASS:
            raise ValueError(f"the limit is {limits.PASS_YEARS} years in one pass")
        if self.length % 1:
            raise ValueError("a pass must come to whole seconds")
        return self


EVENT_NAMES = ("hit", "heal", "care", "pass")


def _with_a_known_do(event: Any) -> Any:
    if not isinstance(event, dict) or "do" not in event:
        raise ValueError(f"an event is an object whose do is one of {', '.join(EVENT_NAMES)}")
    try:
        return {**event, "do": match(event["do"], EVENT_NAMES)}
    except ValueError as error:
        raise ValueError(f"do: {error}") from error


AnyEvent = Annotated[Hit | Heal | Care | Pass, Field(discriminator="do"), BeforeValidator(_with_a_known_do)]
