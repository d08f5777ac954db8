"""The eight stats, and the species that set their range."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from rules import limits
from rules.house import HouseRules
from rules.numbers import show

STAT_NAMES = {
    "ST": "Strength",
    "AG": "Agility",
    "CO": "Coordination",
    "EN": "Endurance",
    "HE": "Health",
    "IQ": "Intelligence",
    "WI": "Will",
    "FO": "Forcefulness",
}
Stats = Mapping[str, int]


@dataclass(frozen=True)
class NightVision:
    """The percentage of daylight perception that is left."""

    dusk: int
    stars: int
    night: int


NIGHT_VISION = {"ordinary": NightVision(70, 60, 50), "exceptional": NightVision(90, 80, 70)}


@dataclass(frozen=True)
class Species:
    name: str
    averages: Stats
    age_multiple: Fraction = Fraction(1)
    shortest: Fraction | None = None
    tallest: Fraction | None = None
    special: str = ""
    night_vision: NightVision = NIGHT_VISION["ordinary"]
    vision_bonus: int = 0
    woods_bonus: int = 0
    amphibian: bool = False

    def minimum(self, stat: str) -> int:
        return max(self.averages[stat] - 100, 1)

    def maximum(self, stat: str) -> int:
        return min(self.averages[stat] + 100, 2 * self.averages[stat])

    def allowed(self, stat: str, touched_by_a_god: bool = False) -> tuple[int, int]:
        return (1, limits.STAT) if touched_by_a_god else (self.minimum(stat), self.maximum(stat))

    @property
    def agility_strength_limit(self) -> Fraction:
        return agility_strength(self.averages) + 80

    @property
    def heights(self) -> str:
        if self.shortest is None or self.tallest is None:
            return ""
        return f"{show(self.shortest)}–{show(self.tallest)} m"

    def problems(self, stats: Stats, house: HouseRules, touched_by_a_god: bool = False) -> dict[str, str]:
        """Why these stats are not allowed, by stat."""
        found = {}
        for stat in STAT_NAMES:
            low, high = self.allowed(stat, touched_by_a_god)
            if not low <= stats[stat] <= high:
                whose = "someone touched by a god" if touched_by_a_god else f"the {self.name} species"
                found[stat] = f"{stat} runs from {low} to {high} for {whose}."
        limited = house.limit_agility_strength and not touched_by_a_god and not found.keys() & {"AG", "ST"}
        if limited and agility_strength(stats) > self.agility_strength_limit:
            found["AG"] = found["ST"] = (
                f"AG and ST average {show(agility_strength(stats))}, "
                f"and the {self.name} species allows {show(self.agility_strength_limit)}."
            )
        return found


def agility_strength(stats: Stats) -> Fraction:
    return Fraction(stats["AG"] + stats["ST"], 2)


def _averages(*values: int) -> Stats:
    return dict(zip(STAT_NAMES, values, strict=True))


HUMAN = Species(
    "Human",
    _averages(100, 100, 100, 100, 100, 100, 100, 100),
    shortest=Fraction("1.2"),
    tallest=Fraction("2.5"),
    special="Flexibility, as the GM sees fit",
)
BOOK_SPECIES = (
    HUMAN,
    Species(
        "Gerdlu",
        _averages(120, 100, 100, 125, 115, 100, 110, 105),
        age_multiple=Fraction("1.5"),
        shortest=Fraction("1.7"),
        tallest=Fraction("2.5"),
        special="Exceptional night vision",
        night_vision=NIGHT_VISION["exceptional"],
    ),
    Species(
        "Ertzlu",
        _averages(100, 105, 105, 120, 115, 100, 110, 100),
        age_multiple=Fraction("1.1"),
        shortest=Fraction("0.9"),
        tallest=Fraction("1.5"),
    ),
    Species(
        "Kelaru",
        _averages(100, 115, 110, 105, 100, 105, 100, 100),
        age_multiple=Fraction("1.7"),
        special="Perception +2 in woods",
        woods_bonus=2,
    ),
    Species("Kal", _averages(120, 100, 90, 120, 130, 80, 70, 120), age_multiple=Fraction("0.9")),
    Species("Tlazil", _averages(140, 85, 85, 120, 120, 85, 100, 110), special="Amphibian", amphibian=True),
    Species("Giant Tlazil", _averages(250, 80, 80, 140, 140, 85, 100, 120), special="Amphibian", amphibian=True),
)
