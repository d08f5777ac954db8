"""The pages of the reference, in reading order."""

from dataclasses import dataclass

from rules.reference.body_calculators import Bleeding, Charts, HealingTime, OddsOfAHit, SupermenProfile
from rules.reference.calculator import Calculator
from rules.reference.energion_calculators import AvoidanceDamage, EnergionFigures, Perception


@dataclass(frozen=True)
class Chapter:
    slug: str
    title: str
    summary: str
    calculators: tuple[type[Calculator], ...] = ()


CHAPTERS = {
    chapter.slug: chapter
    for chapter in (
        Chapter("characters", "Characters", "Energion's stats, species, age and figures.", (EnergionFigures,)),
        Chapter("rolls", "Rolls", "Avoiding, noticing, reacting and attacking.", (AvoidanceDamage, Perception)),
        Chapter("body", "The body", "The charts, and the six numbers behind every wound.", (Charts, SupermenProfile)),
        Chapter("wounds", "Wounds", "What a hit does, and how a wound bleeds.", (OddsOfAHit, Bleeding)),
        Chapter("fatigue", "Fatigue", "Spending Endurance Points, resting and going without sleep."),
        Chapter("healing", "Healing", "Mending with time, and what a healer or the GM can do.", (HealingTime,)),
        Chapter("time", "Time", "The campaign's clock, and the order in which things happen."),
        Chapter("house-rules", "House rules", "Every setting that a GM can change, with its default."),
    )
}
CALCULATORS = {calculator.slug: calculator for chapter in CHAPTERS.values() for calculator in chapter.calculators}
