"""What a GM can do under these rules, beyond the actions that every wound system knows."""

from dataclasses import dataclass
from enum import StrEnum

from rules.actions import Action, Part
from rules.body.state import Pace


class Returns(StrEnum):
    ROUND = "round"
    HOUR = "hour"


class Adjustable(StrEnum):
    VP = "vp"
    ROUND_EP = "round_ep"
    HOUR_EP = "hour_ep"
    HELD_EP = "held_ep"
    BLUDGEONING = "bludgeoning"
    PENETRATING = "penetrating"


@dataclass(frozen=True)
class Exert(Action):
    """`in_a_fight` makes it the cost of the coming round, which may be nothing. Nobody sleeps in such a round."""

    do = "exert"
    ep: int
    returns: Returns = Returns.ROUND
    cause: str = ""
    in_a_fight: bool = False


@dataclass(frozen=True)
class SetPace(Action):
    """Only the awake have a row."""

    do = "pace"
    pace: Pace
    row: int = 0


@dataclass(frozen=True)
class FirstAid(Action):
    do = "first_aid"
    part: Part
    chance: int


@dataclass(frozen=True)
class Bind(Action):
    """With no part, it binds them all."""

    do = "bind"
    part: Part | None = None


@dataclass(frozen=True)
class Stabilise(Action):
    do = "stabilise"


@dataclass(frozen=True)
class Cure(Action):
    """Names either a part or a disability."""

    do = "cure"
    points: int
    part: Part | None = None
    disability: str | None = None


@dataclass(frozen=True)
class TakeDisability(Action):
    do = "disability"
    part: Part
    name: str


@dataclass(frozen=True)
class Resize(Action):
    """Scales the wounds. The caller stores the new Body DP. The old one is the profile's, unless it is given."""

    do = "resize"
    body_dp: int
    old_body_dp: int | None = None


@dataclass(frozen=True)
class Wake(Action):
    do = "wake"


@dataclass(frozen=True)
class DeclareDead(Action):
    do = "declare_dead"


@dataclass(frozen=True)
class Revive(Action):
    do = "revive"


@dataclass(frozen=True)
class Adjust(Action):
    """Sets how much of a pool is lost. Only the two kinds of DP read the part."""

    do = "adjust"
    pool: Adjustable
    lost: int
    reason: str
    part: Part = Part.BODY


@dataclass(frozen=True)
class LoseVP(Action):
    """An operator's share of a hit on an object."""

    do = "lose_vp"
    points: int
    cause: str = ""
