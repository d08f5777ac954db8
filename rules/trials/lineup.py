"""Who is in a trial, and the house rules by which they fight it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from rules import limits
from rules.health import Refused
from rules.things import THINGS

MOST_ROUNDS = 50
CAUGHT_IN_AN_AREA = 3
ASSUMPTIONS = (
    "The order is rolled as at a real start. A fight under way goes on from the present turn.",
    "On their turn, each fighter uses the attack with the best expected damage that they can pay for, "
    f"on a random standing foe, to the Body. An area attack catches up to {CAUGHT_IN_AN_AREA} foes.",
    "Everyone is within reach. Nobody flees, heals, gives first aid, or uses a power that does no damage.",
    "Rounds pass as in a real fight: wounds bleed, effects end, and EP, counters and arrows run out.",
    f"A run ends when one side is down, or undecided after {MOST_ROUNDS} rounds. The incapacitated count as down.",
    "Dying is counted as a run ends. Fit again supposes that the winners are then bound and stabilised, and no more.",
    "An object fights like anyone else, and its operators do not shield it.",
)


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"


@dataclass(frozen=True, eq=False)
class Entrant:
    """`sheet` is a whole `Sheet`, secrets and all, and `counters` has the value of each of theirs by name."""

    sheet: Any
    side: Side
    counters: Mapping[str, int] = field(default_factory=dict)
    surprised: bool = False

    @property
    def is_an_object(self) -> bool:
        return self.sheet.ruleset is THINGS


@dataclass(frozen=True)
class Lineup:
    """For a fight under way, the entrants are in their order, and `to_act` holds those with a turn left this round."""

    entrants: tuple[Entrant, ...]
    to_act: tuple[Entrant, ...] | None = None

    def __post_init__(self) -> None:
        if {each.side for each in self.entrants} != set(Side):
            raise Refused("A trial needs someone on each side.")
        check_size(len(self.entrants))


def check_size(fighters: int) -> None:
    if fighters > limits.TRIAL_FIGHTERS:
        raise Refused(f"A trial can have at most {limits.TRIAL_FIGHTERS} fighters, and this has {fighters:,}.")
