"""Where a new character's stats start from, under any rules. Rolls are made and kept on the server."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from django import forms

from campaign.access import Viewer
from characters import access
from characters.models import Species, StatRoll
from rules.dice import Dice
from rules.energion.creation import Budget, Method

Stats = dict[str, int]


@dataclass(frozen=True)
class StartingPoint:
    """One person's choice of a method, and of a species where the game has them."""

    METHODS: ClassVar[dict[Method, str]]
    HAS_SPECIES: ClassVar[bool] = False

    viewer: Viewer
    method: Method
    species: Species | None = None

    @classmethod
    def column_boxes(cls) -> dict[str, forms.Field]:
        """For the columns of a character that are asked for beside its name and stats."""
        raise NotImplementedError

    @classmethod
    def stat_names(cls) -> dict[str, str]:
        raise NotImplementedError

    def unrolled_stats(self) -> Stats:
        raise NotImplementedError

    def roll(self, dice: Dice) -> tuple[Stats, int]:
        """The stats, and the pool that goes with them."""
        raise NotImplementedError

    def problems(self, stats: Stats, touched_by_a_god: bool) -> dict[str, str]:
        """Why these stats cannot be had from here, by stat."""
        raise NotImplementedError

    def budget(self, stats: Stats) -> Budget | None:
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
