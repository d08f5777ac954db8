"""What is stored of a body. Every time in it is a duration, so it keeps while a character is off the clock."""

from dataclasses import dataclass
from enum import StrEnum

from rules.actions import Part
from rules.body.charts import Effort
from rules.health import Wound


class Pace(StrEnum):
    DAILY = "daily"
    ASLEEP = "asleep"
    AWAKE = "awake"


@dataclass(frozen=True)
class PartHealth:
    """`bleeding_every` is in minutes, and `minutes_to_roll` counts the clock's whole minutes up to the next roll."""

    part: Part = Part.BODY
    bludgeoning: int = 0
    penetrating: int = 0
    meter: int = 0
    bleeding_every: int | None = None
    minutes_to_roll: int = 0
    first_aid_tries: int = 0
    destroyed: bool = False


@dataclass(frozen=True)
class Disability:
    name: str
    points: int


@dataclass(frozen=True)
class Health:
    """The wounds of each part add up to its loss of each type, and hold its Injuries.

    `pace_for` and `row_for` are the seconds spent so far, and `effort` the hardest in this hour awake.
    `since_strain` is the seconds since a hit or an exertion, for as long as that still holds up a return.
    `out_for` is the seconds that must yet pass before the character may wake, and `up_for` before they may drop off.
    """

    parts: tuple[PartHealth, ...] = tuple(PartHealth(part) for part in Part)
    wounds: tuple[Wound, ...] = ()
    wounds_taken: int = 0
    disabilities: tuple[Disability, ...] = ()
    vp_lost: int = 0
    round_ep: int = 0
    hour_ep: int = 0
    held_ep: int = 0
    pace: Pace = Pace.DAILY
    pace_for: int = 0
    row: int = 0
    row_for: int = 0
    effort: Effort = Effort.RESTING
    since_strain: int | None = None
    under_care: bool = False
    unconscious: bool = False
    out_for: int = 0
    up_for: int = 0
    dying: bool = False
    dead: bool = False
