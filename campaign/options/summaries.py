"""A campaign's options as their forms and their log see them."""

from typing import Any

from campaign.models import Campaign
from rules.energion.age_bands import AgeBand
from rules.energion.species import STAT_NAMES
from rules.numbers import show

SETTINGS = ("name", "players_edit_stats", "players_raise_skills", "players_record_wounds", "players_apply_rolls")


def settings_of(campaign: Campaign) -> dict[str, Any]:
    return {name: getattr(campaign, name) for name in SETTINGS}


def house_rules_of(campaign: Campaign) -> dict[str, Any]:
    return {setting.name: getattr(campaign.house, setting.name) for setting in campaign.ruleset.settings}


def aging_in_words(table: tuple[AgeBand, ...]) -> str:
    return "; ".join(f"{band.from_age} {band.name}{_changes_in_words(band)}" for band in table)


def _changes_in_words(band: AgeBand) -> str:
    return "".join(f" {stat} {show(band.change(stat), signed=True)}" for stat in STAT_NAMES if band.change(stat))
