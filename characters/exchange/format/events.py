"""What happens to a character in a file, in order."""

from dataclasses import fields
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from characters.exchange.format.values import Between, Line, Name, Points, Record, match, one_of, quoted
from rules import actions, calendar, limits
from rules.actions import DamageType, Part
from rules.body import actions as body
from rules.body.dice import sides_by_name
from rules.body.state import Pace
from rules.dice import NoSuchFace
from rules.health import WoundRules
from rules.house import HouseRules

# Whether the die has such a face is known only with the house rules in hand.
Face = Annotated[int, Between(-limits.POINTS, limits.POINTS)]
BodyPart = Annotated[Part, one_of(Part)]
Span = Annotated[Decimal, Between(0, calendar.LONGEST_PASS, decimals=6)]


class Event(Record):
    action_type: ClassVar[type[actions.Action]]

    do: str
    dice: dict[str, list[Face]] = {}

    def action(self) -> actions.Action:
        own = {each.name for each in fields(self.action_type)}
        return self.action_type(**{key: value for key, value in self if key in own})

    def problem_with_dice(self, house: HouseRules) -> tuple[str, str] | None:
        """The key that is at fault, and why."""
        sides = sides_by_name(house)
        for name, faces in self.dice.items():
            if name not in sides:
                return "dice", f"{quoted(name)} is not one of {', '.join(sides)}"
            if wrong := [face for face in faces if not 1 <= face <= sides[name]]:
                return f"dice.{name}", str(NoSuchFace(name, wrong[0], sides[name]))
        return None


class Hit(Event):
    action_type = actions.Hit
    do: Literal["hit"]
    damage: Points
    type: Annotated[DamageType, one_of(DamageType)] = DamageType.BLUDGEONING
    part: BodyPart = Part.BODY
    penetration: Annotated[int, Between(0, limits.STAT)] = 0
    surprise: bool = False
    past_vp: bool = False
    past_armour: bool = False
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


class Exert(Event):
    action_type = body.Exert
    do: Literal["exert"]
    ep: Points
    returns: Annotated[body.Returns, one_of(body.Returns)] = body.Returns.ROUND


class SetPace(Event):
    action_type = body.SetPace
    do: Literal["pace"]
    pace: Annotated[Pace, one_of(Pace)]
    row: Points = 0


class FirstAid(Event):
    action_type = body.FirstAid
    do: Literal["first_aid"]
    part: BodyPart
    chance: Annotated[int, Between(0, limits.STAT)]


class Bind(Event):
    action_type = body.Bind
    do: Literal["bind"]
    part: BodyPart | None = None


class Stabilise(Event):
    action_type = body.Stabilise
    do: Literal["stabilise"]


class Cure(Event):
    action_type = body.Cure
    do: Literal["cure"]
    points: Points
    part: BodyPart | None = None
    disability: Name | None = None


class TakeDisability(Event):
    action_type = body.TakeDisability
    do: Literal["disability"]
    part: BodyPart
    name: Name


class Resize(Event):
    action_type = body.Resize
    do: Literal["resize"]
    body_dp: Annotated[int, Between(1, limits.POINTS)]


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


_Events = Hit | Heal | Care | Pass | Exert | SetPace | FirstAid | Bind | Stabilise | Cure | TakeDisability | Resize
EVENTS: dict[str, type[Event]] = {get_args(each.model_fields["do"].annotation)[0]: each for each in get_args(_Events)}


def events_of(rules: WoundRules[Any, Any]) -> list[str]:
    return [name for name, event in EVENTS.items() if event is Pass or event.action_type in rules.actions]


def _with_a_known_do(event: Any) -> Any:
    if not isinstance(event, dict) or "do" not in event:
        raise ValueError(f"an event is an object whose do is one of {', '.join(EVENTS)}")
    try:
        return {**event, "do": match(event["do"], EVENTS)}
    except ValueError as error:
        raise ValueError(f"do: {error}") from error


AnyEvent = Annotated[_Events, Field(discriminator="do"), BeforeValidator(_with_a_known_do)]
