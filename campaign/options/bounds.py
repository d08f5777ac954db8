"""What a campaign's options may be. Each check raises `BadValue`."""

from decimal import Decimal

from campaign.bounds import check_range
from campaign.refusals import BadValue
from rules import limits
from rules.energion.age_bands import AgeBand
from rules.energion.species import STAT_NAMES
from rules.house import Setting


def check_setting(setting: Setting, value: bool | int | Decimal) -> None:
    if not isinstance(setting.default, bool):
        check_range(setting.name, value, setting.low, setting.high)


def check_aging_table(table: tuple[AgeBand, ...]) -> None:
    if len(table) > limits.AGE_BANDS:
        raise BadValue("table", f"The limit is {limits.AGE_BANDS} bands.")
    ages = [band.from_age for band in table]
    for band in table:
        if ages.count(band.from_age) > 1:
            raise BadValue("table", f"Two bands start at {band.from_age}.")
        if not 0 <= band.from_age <= limits.AGE or any(abs(band.change(stat)) > limits.STAT for stat in STAT_NAMES):
            raise BadValue("table", f"A band starts by {limits.AGE:,}, and changes a stat by {limits.STAT} at most.")
