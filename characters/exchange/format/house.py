"""The house rules in a character file."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field, create_model, field_validator

from campaign.forms.fields import FormulaField
from characters.exchange.format.values import AnyCaseRecord, Between, Name, Record, at_most, formula_for
from rules import limits
from rules.energion.age_bands import AgeBand
from rules.energion.species import STAT_NAMES
from rules.house import SETTINGS, HouseFigure, HouseRules, HouseStat, Setting


def _setting_type(setting: Setting) -> Any:
    kind = type(setting.default)
    if kind is bool:
        return bool
    return Annotated[kind, Between(setting.low, setting.high, decimals=2 if kind is Decimal else 0)]


Age = Annotated[int, Between(0, limits.AGE)]
_CHANGES: dict[str, Any] = dict.fromkeys(STAT_NAMES, (Annotated[int, Between(-limits.STAT, limits.STAT)], 0))
Band: Any = create_model("Band", __base__=AnyCaseRecord, from_age=Age, name=Name, **_CHANGES)


HouseStatValue = Annotated[int, Between(-limits.POINTS, limits.POINTS)]
_Formula: Any = formula_for(FormulaField())


class OwnStat(Record):
    name: Name
    default: HouseStatValue = 0
    roll: bool = False


class OwnFigure(Record):
    name: Name
    formula: _Formula
    roll: bool = False


class _Tables(Record):
    stats: Annotated[list[OwnStat], at_most(limits.HOUSE_STATS)] = []
    figures: Annotated[list[OwnFigure], at_most(limits.HOUSE_FIGURES)] = []
    aging_table: list[Band] | None = Field(None, max_length=limits.AGE_BANDS, fail_fast=True)

    @field_validator("aging_table")
    @classmethod
    def _youngest_first(cls, bands: list[Any]) -> list[Any]:
        ages = [band.from_age for band in bands]
        if twice := [age for age in ages if ages.count(age) > 1]:
            raise ValueError(f"two bands start at {twice[0]}; each needs a from_age of its own")
        return sorted(bands, key=lambda band: band.from_age)

    def rules(self) -> HouseRules:
        settings = {name: value for name, value in self if value is not None}
        if self.aging_table is not None:
            settings["aging_table"] = tuple(AgeBand(**dict(band)) for band in self.aging_table)
        settings["stats"] = tuple(HouseStat(**dict(each)) for each in self.stats)
        settings["figures"] = tuple(HouseFigure(**dict(each)) for each in self.figures)
        return HouseRules(**settings)


_SETTINGS: dict[str, Any] = {name: (_setting_type(setting), setting.default) for name, setting in SETTINGS.items()}
HouseSettings: Any = create_model("HouseSettings", __base__=_Tables, **_SETTINGS)
