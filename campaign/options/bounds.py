"""What a campaign's options may be. Each check raises `BadValue`."""

import re
from decimal import Decimal

from campaign.bounds import check_range
from campaign.refusals import BadValue
from rules import limits
from rules.calendar import Month
from rules.energion.age_bands import AgeBand
from rules.energion.species import STAT_NAMES
from rules.house import Setting

MOST_MONTHS = 100
MOST_DAYS = 1000
LONGEST_MONTH_NAME = 40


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


def check_calendar(months: tuple[Month, ...], era: str) -> None:
    if len(months) > MOST_MONTHS:
        raise BadValue("months", f"The limit is {MOST_MONTHS} months.")
    names = [month.name.casefold() for month in months]
    for month in months:
        if len(month.name) > LONGEST_MONTH_NAME or not 1 <= month.days <= MOST_DAYS:
            raise BadValue("months", month_advice(f"{month.name} {month.days}"))
        if names.count(month.name.casefold()) > 1:
            raise BadValue("months", f"Two months are called {month.name}, so their dates could not be told apart.")
    if len(re.findall("#+", era)) != 1 or "#" * 7 in era:
        raise BadValue("era", "Put # once where the year's number goes, or up to six for leading zeros.")


def month_advice(line: str) -> str:
    return f"“{line[:60]}” needs a name of up to {LONGEST_MONTH_NAME} letters, then 1 to {MOST_DAYS} days."
