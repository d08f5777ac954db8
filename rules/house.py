"""The settings that a GM may change. Forms, files and the reference are all built from this one list."""

from dataclasses import dataclass, field, fields
from decimal import Decimal
from typing import Any

from rules.energion.age_bands import AGING_TABLE, AgeBand
from rules.figures import Label
from rules.numbers import in_full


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

    @property
    def shown_default(self) -> str:
        return show_setting(self.default)


def show_setting(value: bool | int | Decimal) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return in_full(value)


def _setting(default: bool | int | Decimal, system: str, label: Label, title: str, why: str, *bounds: int) -> Any:
    return field(default=default, metadata={"setting": (default, system, label, title, why, *bounds)})


@dataclass(frozen=True)
class HouseStat:
    """A number that the GM adds to every sheet, such as Luck. One that has `roll` is a chance on d100."""

    name: str
    default: int = 0
    roll: bool = False

    def __str__(self) -> str:
        return f"{self.name}, {self.default} by default{', rolled' if self.roll else ''}"


@dataclass(frozen=True)
class HouseFigure:
    """One that has `roll` is a chance on d100."""

    name: str
    formula: str
    roll: bool = False

    def __str__(self) -> str:
        return f"{self.name} = {self.formula}{', rolled' if self.roll else ''}"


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
    aging: bool = _setting(
        False, "energion", Label.HOUSE, "Age changes stats",
        "Every formula uses the stats as the aging table changes them. The stored stats stay as they are.")
    energion_points_a_day: Decimal = _setting(
        Decimal(1), "one-pool", Label.HOUSE, "Points healed a day",
        "At HE 100. It scales with HE, and doubles under care.", 0, 1000)
    injury_save_on_d100: bool = _setting(
        False, "body-eclectic", Label.READING, "The save after an Injury Roll uses d100",
        "The book names no dice for it. On, it is d100 with the whole penalty; off, 2d10 with the pool.")
    more_blood: bool = _setting(
        False, "body-eclectic", Label.BOOK, "More blood",
        "Any part with penetrating loss bleeds, even while its score is 0 or more.")
    ep_a_round: int = _setting(
        2, "body-eclectic", Label.HOUSE, "EP regained a round",
        "Round EP that comes back in each round of rest.", 0, 1000)
    ep_to_fight: int = _setting(
        0, "body-eclectic", Label.HOUSE, "EP that a round of fighting costs",
        "The book says that skills and powers tire. Whoever is standing and not surprised pays as a round ends.",
        0, 1000)
    vp_a_minute: int = _setting(
        1, "body-eclectic", Label.HOUSE, "VP regained a minute",
        "VP that comes back in each minute of rest.", 0, 1000)
    injury_days: int = _setting(
        7, "body-eclectic", Label.HOUSE, "Days to heal a point of Injury",
        "At Constitution 10. A higher Constitution is faster, and care halves the time.", 1, 1000)
    penetrating_hours: int = _setting(
        24, "body-eclectic", Label.HOUSE, "Hours to heal a penetrating point",
        "At Constitution 10, for each part. Nothing heals while any part bleeds.", 1, 10_000)
    bludgeoning_minutes: int = _setting(
        60, "body-eclectic", Label.HOUSE, "Minutes to heal a bludgeoning point",
        "At Constitution 10, for each part. A part never heals past its Injuries.", 1, 100_000)
    # A table needs an editor of its own, so it is not among the SETTINGS.
    aging_table: tuple[AgeBand, ...] = AGING_TABLE
    stats: tuple[HouseStat, ...] = ()
    figures: tuple[HouseFigure, ...] = ()

    @property
    def additions(self) -> tuple[HouseStat | HouseFigure, ...]:
        return (*self.stats, *self.figures)

    @property
    def names(self) -> list[str]:
        """Of the GM's own stats and figures."""
        return [each.name for each in self.additions]

    @property
    def rolled(self) -> list[str]:
        """The names of those that are a chance."""
        return [each.name for each in self.additions if each.roll]
# fmt: on


SETTINGS = {each.name: Setting(each.name, *each.metadata["setting"]) for each in fields(HouseRules) if each.metadata}
