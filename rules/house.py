"""The settings that a GM may change. Forms, files and the reference are all built from this one list."""

from dataclasses import dataclass, field, fields
from decimal import Decimal
from typing import Any

from rules.figures import Label


@dataclass(frozen=True)
class Setting:
    """`system` is the key of the character rules or wound rules that read it."""

    name: str
    default: bool | int | Decimal
    system: str
    label: Label
    title: str
    explanation: str
    low: int = 0
    high: int = 0


def _setting(default: bool | int | Decimal, system: str, label: Label, title: str, why: str, *bounds: int) -> Any:
    return field(default=default, metadata={"setting": (default, system, label, title, why, *bounds)})


# fmt: off
@dataclass(frozen=True)
class HouseRules:
    limit_agility_strength: bool = _setting(
        True, "energion", Label.BOOK, "Limit agility and strength",
        "The average of AG and ST may not pass 180 for a human, or 80 above the species' own average.")
    rolled_pool: int = _setting(
        0, "energion", Label.HOUSE, "Pool for rolled characters",
        "Points that the player places after rolling. The dice get smaller to make room for them.", 0, 800)
    designed_total: int = _setting(
        900, "energion", Label.HOUSE, "Total for designed characters",
        "The pool is this number less the sum of the species' averages, so weaker species get more.", 0, 8000)
    carry_time_in_percent: bool = _setting(
        False, "energion", Label.READING, "Carry time reads NECC as 10%",
        "The formula takes NECC from a percentage. Off, it counts in kilograms, as printed.")
    load_slows_reactions: bool = _setting(
        False, "energion", Label.READING, "A load slows reactions",
        "Reaction time and avoidances use AG after the penalty for encumbrance.")
    energion_points_a_day: Decimal = _setting(
        Decimal(1), "one-pool", Label.HOUSE, "Points healed a day",
        "At HE 100. It scales with HE, and doubles under care.", 0, 1000)
# fmt: on


SETTINGS = {each.name: Setting(each.name, *each.metadata["setting"]) for each in fields(HouseRules)}
