from django import forms

from characters.creation.starting_point import StartingPoint, Stats
from characters.models import Character, StatRoll
from characters.models.declarations import declarations
from rules.dice import Dice
from rules.energion import creation
from rules.energion.creation import Budget, Method
from rules.energion.species import Species


class EnergionStart(StartingPoint):
    METHODS = {
        Method.ROLLED: "Rolled: three dice for each stat",
        Method.DESIGNED: "Designed: near the average, with a pool to spend",
        **StartingPoint.METHODS,
    }

    @classmethod
    def column_boxes(cls) -> dict[str, forms.Field]:
        return {"touched_by_a_god": declarations(Character)["touched_by_a_god"].box}

    def unrolled_stats(self) -> Stats:
        return dict(self._species_rules.averages)

    def roll(self, dice: Dice) -> tuple[Stats, int]:
        house = self.viewer.campaign.house
        stats = creation.roll_stats(self.method, self._species_rules, house, dice)
        return stats, creation.pool(self.method, self._species_rules, house)

    def problems(self, stats: Stats, touched_by_a_god: bool) -> dict[str, str]:
        limits = self._species_rules.problems(stats, self.viewer.campaign.house, touched_by_a_god)
        return super().problems(stats, touched_by_a_god) | limits

    @classmethod
    def departures(cls, roll: StatRoll, stats: Stats) -> dict[str, str]:
        return creation.spending_problems(Method(roll.method), roll.pool, roll.stats, stats)

    @classmethod
    def budget(cls, roll: StatRoll, stats: Stats) -> Budget:
        return creation.budget(roll.pool, roll.stats, stats)

    @property
    def _species_rules(self) -> Species:
        assert self.species is not None
        return self.species.rules
