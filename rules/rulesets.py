"""A ruleset pairs character rules with wound rules. This is the one place that knows which exist."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from rules.body.wounds import BodyEclectic
from rules.calendar import Calendar, Date
from rules.energion import aging, bridge
from rules.energion import figures as energion_figures
from rules.energion import wounds as energion_wounds
from rules.energion.character import Character
from rules.energion.load import Load
from rules.figures import Section
from rules.health import Condition, WoundRules
from rules.house import SETTINGS, HouseRules, Setting
from rules.passing import Course
from rules.supermen import figures as supermen_figures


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
    through_life: Callable[[Any, HouseRules, Calendar, Date, int], Iterable[tuple[int, Any]]] | None = None

    @property
    def settings(self) -> list[Setting]:
        return [setting for setting in SETTINGS.values() if setting.system in (self.characters, self.wounds.key)]

    def course(self, character: Any, house: HouseRules, calendar: Calendar, born: Date | None, now: int) -> Course[Any]:
        """The character's profile now, and as age will change it."""
        if born is None or self.through_life is None:
            return Course(self.profile(character, house))
        life = self.through_life(character, house, calendar, born, now)
        (_, present), *changes = ((at, self.profile(older, house)) for at, older in life)
        return Course(present, tuple(changes))


def _energion_burdens(character: Character, house: HouseRules) -> tuple[Condition, ...]:
    return (Condition.OVERLOADED,) if Load(character, house).overloaded else ()


ENERGION_BODY_ECLECTIC = Ruleset(
    key="energion+body-eclectic",
    name="Energion with the Body Eclectic",
    characters="energion",
    wounds=BodyEclectic(),
    sections=bridge.sections,
    profile=bridge.profile,
    burdens=_energion_burdens,
    through_life=aging.through_life,
)
ENERGION = Ruleset(
    key="energion",
    name="Energion",
    characters="energion",
    wounds=energion_wounds.OnePool(),
    sections=energion_figures.sections,
    profile=energion_wounds.Profile.of,
    burdens=_energion_burdens,
    through_life=aging.through_life,
)
MEN_AND_SUPERMEN = Ruleset(
    key="men-and-supermen",
    name="Men & Supermen",
    characters="men-and-supermen",
    wounds=BodyEclectic(),
    sections=supermen_figures.sections,
    profile=supermen_figures.profile,
    burdens=lambda character, house: (),
)
RULESETS = {ruleset.key: ruleset for ruleset in (ENERGION_BODY_ECLECTIC, ENERGION, MEN_AND_SUPERMEN)}
DEFAULT_RULESET = ENERGION_BODY_ECLECTIC
