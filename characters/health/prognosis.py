"""A forecast, laid out for a table on a page or on paper."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from characters.sheet import Sheet
from rules.actions import Care, Part
from rules.calendar import show_roughly
from rules.forecast import Forecast, Odds, Outlook, Recovery, forecast, odds_of_dying
from rules.health import Condition, Wound, WoundRules
from rules.passing import Course

# Without care, and with it.
Dates = tuple[Recovery, Recovery]


@dataclass(frozen=True)
class WoundLine:
    """A wound, and when it will heal. `injury` is given only where the Injury ends on another day than its wound."""

    wound: Wound
    dates: Dates
    injury: Dates | None


@dataclass(frozen=True)
class PartLines:
    part: Part
    dates: Dates
    wounds: list[WoundLine]


class Prognosis:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    @cached_property
    def can_heal(self) -> bool:
        return Care in self.sheet.ruleset.wounds.actions and Condition.DEAD not in self.sheet.health.conditions

    @cached_property
    def forecast(self) -> Forecast:
        return _forecast(self.sheet.ruleset.wounds, self.sheet.health.course, self.sheet.state, self.sheet.clock)

    @property
    def outlook(self) -> Outlook:
        """With care or without, as things stand."""
        return self.forecast.outlook(self.can_heal and self.sheet.state.under_care)

    @property
    def is_dying(self) -> bool:
        return Condition.DYING in self.sheet.health.conditions

    @property
    def is_in_danger(self) -> bool:
        return self.is_dying or Condition.BLEEDING in self.sheet.health.conditions

    @cached_property
    def odds(self) -> Odds | None:
        """Slow, since it plays the bleeding out many times."""
        sheet = self.sheet
        bleeds = Condition.BLEEDING in sheet.health.conditions
        return _odds(sheet.ruleset.wounds, sheet.health.course, sheet.state, sheet.clock) if bleeds else None

    @property
    def percent_dying(self) -> str:
        """No closer than a few hundred trials can tell."""
        assert self.odds is not None
        percent = 5 * round(self.odds.chance * 20)
        return {0: "under 5%", 100: "over 95%"}.get(percent, f"about {percent}%")

    @property
    def time_to_dying(self) -> str:
        """Empty where dying is too unlikely to time."""
        assert self.odds is not None
        return show_roughly(self.odds.usually_after) if self.odds.usually_after and round(self.odds.chance * 20) else ""

    @property
    def wakes(self) -> Dates | None:
        if Condition.UNCONSCIOUS not in self.sheet.health.conditions:
            return None
        return Recovery(self.forecast.without_care.wakes_at), Recovery(self.forecast.with_care.wakes_at)

    @property
    def fit(self) -> Dates:
        return Recovery(self.forecast.without_care.fit_at), Recovery(self.forecast.with_care.fit_at)

    @cached_property
    def parts(self) -> list[PartLines]:
        alone, nursed = self.forecast.without_care, self.forecast.with_care
        return [
            PartLines(
                part,
                (dates, nursed.parts[part]),
                [self.line(each) for each in self.sheet.health.wounds if each.part == part],
            )
            for part, dates in alone.parts.items()
        ]

    @cached_property
    def lines(self) -> list[WoundLine]:
        return [line for part in self.parts for line in part.wounds] if self.sheet.health.wounds else []

    def line(self, wound: Wound) -> WoundLine:
        alone = self.forecast.without_care
        nursed = self.forecast.with_care
        number = wound.number
        dates = alone.wounds[number], nursed.wounds[number]
        injury = (alone.injuries[number], nursed.injuries[number]) if wound.injury else dates
        return WoundLine(wound, dates, None if injury == dates else injury)


# Both are pure, and a page that follows a fight asks for the same answer again and again.
@lru_cache(maxsize=256)
def _forecast(rules: WoundRules[Any, Any], course: Course[Any], state: Any, now: int) -> Forecast:
    return forecast(rules, course, state, now)


@lru_cache(maxsize=256)
def _odds(rules: WoundRules[Any, Any], course: Course[Any], state: Any, now: int) -> Odds | None:
    return odds_of_dying(rules, course, state, now)
