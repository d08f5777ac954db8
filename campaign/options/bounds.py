"""What a campaign's options may be."""

from decimal import Decimal
from typing import Any

from django import forms

from campaign.bounds import check_name
from campaign.forms.fields import NumberField
from campaign.refusals import BadValue
from rules import limits
from rules.energion.age_bands import AgeBand
from rules.energion.species import STAT_NAMES
from rules.house import Setting


def setting_field(setting: Setting) -> forms.Field:
    shared: dict[str, Any] = {"label": setting.title, "help_text": setting.explanation}
    if isinstance(setting.default, bool):
        return forms.BooleanField(required=False, **shared)
    return NumberField(setting.low, setting.high, decimals=2 if isinstance(setting.default, Decimal) else 0, **shared)


def check_aging_table(table: tuple[AgeBand, ...]) -> None:
    if len(table) > limits.AGE_BANDS:
        raise BadValue("table", f"The limit is {limits.AGE_BANDS} bands.")
    ages = [band.from_age for band in table]
    for band in table:
        check_name(band.name, "table")
        if ages.count(band.from_age) > 1:
            raise BadValue("table", f"Two bands start at {band.from_age}.")
        if not 0 <= band.from_age <= limits.AGE or any(abs(band.change(stat)) > limits.STAT for stat in STAT_NAMES):
            raise BadValue("table", f"A band starts by {limits.AGE:,}, and changes a stat by {limits.STAT} at most.")
