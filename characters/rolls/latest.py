"""A roll in the few words that can be read across a table."""

from dataclasses import dataclass

from characters.rolls.log import ShownRoll
from rules.play.d100 import D100
from rules.play.requests import Attack, Save
from rules.play.results import Rolled


@dataclass(frozen=True)
class LatestRoll:
    line: ShownRoll
    d100: D100

    @property
    def rolled(self) -> Rolled:
        return self.line.rolled

    @property
    def number(self) -> str:
        """What was thrown against the chance, or the amount of a roll that has none."""
        rolled = self.rolled
        if rolled.succeeded is None and rolled.amount:
            return rolled.amount.shown
        return f"{sum(rolled.throws[0].faces):02}" if rolled.throws else "–"

    @property
    def verdict(self) -> str:
        rolled = self.rolled
        if rolled.succeeded is None:
            return rolled.title
        if rolled.kind == Attack.kind:
            hit = "Hit" if rolled.damage is None else f"Hit for {rolled.damage}"
            return hit if rolled.succeeded else "Miss"
        if rolled.healing is not None:
            return f"Heals {rolled.healing}"
        word = "Success" if rolled.succeeded else "Failure"
        return word if rolled.damage is None else f"{word}, takes {rolled.damage}"

    @property
    def caption(self) -> str:
        rolled = self.rolled
        if rolled.probability is None or not rolled.throws or rolled.kind == Save.kind:
            return rolled.sentence.removeprefix(rolled.title).lstrip(":. ")
        # A secret effect may have turned the roll, and then the chance that its player knows would not explain it.
        if rolled.succeeded != (rolled.throws[0].faces[0] <= rolled.probability):
            return rolled.sentence
        return f"{rolled.title}: needed {self.d100.needed(rolled.probability)}"
