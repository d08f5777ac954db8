"""A ruleset pairs character rules with wound rules. This is the one place that knows which exist."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.energion import figures as energion_figures
from rules.energion import wounds as energion_wounds
from rules.energion.load import Load
from rules.figures import Section
from rules.health import Condition, WoundRules
from rules.house import SETTINGS, HouseRules, Setting


@dataclass(frozen=True)
class Ruleset:
    """`characters` is the key of its character rules. The functions take such a character and the house rules."""

    key: str
    name: str
    characters: str
    wounds: WoundRules[Any, Any]
    sections: Callable[[Any, HouseRules], tuple[Section, ...]]
    profile: Callable[[Any, HouseRules], Any]
    burdens: Callable[[Any, HouseRules], tuple[Condition, ...]]

    @property
    def settings(self) -> list[Setting]:
        return [setting for setting in SETTINGS.values() if setting.system in (self.characters, self.wounds.key)]


ENERGION = Ruleset(
    key="energion",
    name="Energion",
    characters="energion",
    wounds=energion_wounds.OnePool(),
    sections=energion_figures.sections,
    profile=energion_wounds.Profile.of,
    burdens=lambda character, house: (Condition.OVERLOADED,) if Load(character, house).overloaded else (),
)
RULESETS = {ruleset.key: ruleset for ruleset in (ENERGION,)}
DEFAULT_RULESET = ENERGION
