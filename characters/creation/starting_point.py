"""Where a new character's stats start from, under any rules. Rolls are made and kept on the server."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from django import forms
from django.utils.module_loading import import_string

from campaign.access import Viewer
from campaign.models import Campaign
from characters import access
from characters.models import Species, StatRoll
from characters.sheet.systems import system_of
from rules.dice import Dice
from rules.energion.creation import Budget, Method

Stats = dict[str, int]


@dataclass(frozen=True)
class StartingPoint:
    """One person's choice of a method, and of a species where the game has them. Here stats are only typed in."""

    METHODS: ClassVar[dict[Method, str]] = {Method.TYPED: "Typed in: the character exists on paper"}

    viewer: Viewer
    method: Method
    species: Species | None = None

    @classmethod
    def column_boxes(cls) -> dict[str, forms.Field]:
        """For the columns of a character that are asked for beside its name and stats."""
        return {}

    def unrolled_stats(self) -> Stats:
        ruleset = self.viewer.campaign.ruleset
        return {stat.key: stat.value for stat in system_of(ruleset).stats(ruleset.specimen, touched_by_a_god=False)}

    def roll(self, dice: Dice) -> tuple[Stats, int]:
        """The stats, and the pool that goes with them."""
        raise NotImplementedError

    def problems(self, stats: Stats, touched_by_a_god: bool) -> dict[str, str]:
        """Why these stats cannot be had from here, by stat."""
        return self.departures(self.stat_roll, stats) if self.stat_roll else {}

    @classmethod
    def departures(cls, roll: StatRoll, stats: Stats) -> dict[str, str]:
        """Why these stats cannot be had from that roll, by stat."""
        return {key: f"This was rolled as {value}." for key, value in roll.stats.items() if stats[key] != value}

    @classmethod
    def budget(cls, roll: StatRoll, stats: Stats) -> Budget | None:
        return None

    @cached_property
    def stat_roll(self) -> StatRoll | None:
        return access.stat_rolls(self.viewer).filter(method=self.method, species=self.species).first()

    @property
    def needs_a_roll(self) -> bool:
        return self.method is not Method.TYPED and self.stat_roll is None

    @property
    def stats(self) -> Stats:
        return self.unrolled_stats() | (self.stat_roll.stats if self.stat_roll else {})


def start_in(campaign: Campaign) -> type[StartingPoint]:
    start: type[StartingPoint] = import_string(system_of(campaign.ruleset).starting_point)
    return start
