"""The house rules in a character file."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field, create_model, field_validator

from characters.exchange.format.values import AnyCaseRecord, Between, Name, Record
from rules import limits
from rules.energion.age_bands import AgeBand
from rules.energion.species import STAT_NAMES
from rules.house import SETTINGS, HouseRules, Setting


def _setting_type(setting: Setting) -> Any:
    kind = type(setting.default)
    if kind is bool:
        return bool
    return Annotated[kind, Between(setting.low, setting.high, decimals=2 if kind is Decimal else 0)]


Age = Annotated[int, Between(0, limits.AGE)]
_CHANGES: dict[str, Any] = dict.fromkeys(STAT_NAMES, (Annotated[int, Between(-limits.STAT, limits.STAT)], 0))
Band: Any = create_model("Band", __base__=AnyCaseRecord, from_age=Age, name=Name, **_CHANGES)


class _AgingTable(Record):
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
        return HouseRules(**settings)


_SETTINGS: dict[str, Any] = {name: (_setting_type(setting), setting.default) for name, setting in SETTINGS.items()}
HouseSettings: Any = create_model("HouseSettings", __base__=_AgingTable, **_SETTINGS)
