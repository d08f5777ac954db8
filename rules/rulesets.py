"""A ruleset pairs character rules with wound rules. This is the one place that knows which exist."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from rules.body.wounds import BodyEclectic
from rules.calendar import Calendar, Date
from rules.effects import in_force
from rules.energion import aging, bridge, in_play
from rules.energion import figures as energion_figures
from rules.energion import wounds as energion_wounds
from rules.energion.character import Character
from rules.energion.load import Load
from rules.energion.species import HUMAN, STAT_NAMES
from rules.figures import Section
from rules.formulas.scope import built_in
from rules.health import Condition, WoundRules
from rules.house import SETTINGS, HouseRules, Setting
from rules.numbers import Exact
from rules.passing import Course
from rules.play.d100 import D100
from rules.play.requests import IN_ANY_GAME, IN_ENERGION, Perceive, Request, Save
from rules.play.roller import Roller
from rules.skills import SkillKind
from rules.supermen import character as supermen
from rules.supermen import figures as supermen_figures
from rules.supermen import in_play as supermen_in_play


@dataclass(frozen=True)
class Ruleset:
    """`characters` is the key of its character rules. The functions take such a character and the house rules.

    They count every effect that the character has, so give them only those in force.
    `specimen` is a character who has every figure.
    """

    key: str
    name: str
    characters: str
    wounds: WoundRules[Any, Any]
    sections: Callable[[Any, HouseRules], tuple[Section, ...]]
    profile: Callable[[Any, HouseRules], Any]
    burdens: Callable[[Any, HouseRules], tuple[Condition, ...]]
    stat_names: Mapping[str, str] = field(compare=False)
    specimen: Any = field(compare=False)
    rolls: tuple[type[Request], ...] = IN_ENERGION
    d100: D100 = D100.UNDER
    woods_bonus: Callable[[Any], int] = lambda character: character.species.woods_bonus
    through_life: Callable[[Any, HouseRules, Calendar, Date, int], Iterable[tuple[int, Any]]] | None = None
    formula_stats: Callable[[Any, HouseRules], Mapping[str, Exact]] = lambda character, house: character.stats

    @property
    def settings(self) -> list[Setting]:
        return [setting for setting in SETTINGS.values() if setting.system in (self.characters, self.wounds.key)]

    @property
    def has_species(self) -> bool:
        return self.characters == "energion"

    @property
    def has_scenes(self) -> bool:
        """Whether light and surroundings bear on any roll."""
        return Perceive in self.rolls

    @property
    def has_aging(self) -> bool:
        return self.through_life is not None

    @property
    def has_objects(self) -> bool:
        """Objects are a rule of the Body Eclectic."""
        return isinstance(self.wounds, BodyEclectic)

    @property
    def alternatives(self) -> list["Ruleset"]:
        """The same characters under other wound rules."""
        return [each for each in RULESETS.values() if each.characters == self.characters and each is not self]

    @cached_property
    def targets(self) -> dict[str, str]:
        """The title of each stat and figure that an effect can add to, by its key."""
        figures = (
            (figure.key, f"{section.title}: {figure.name}")
            for section in self.sections(self.specimen, HouseRules())
            for figure in section.figures
            if figure.key not in self.stat_names
        )
        return dict((*self.stat_names.items(), *figures))

    @cached_property
    def formula_names(self) -> tuple[str, ...]:
        """Those of the alternatives too, so that a change of wound rules leaves every formula readable."""
        house = HouseRules()
        sections = (section for each in (self, *self.alternatives) for section in each.sections(each.specimen, house))
        return tuple(built_in(self.formula_stats(self.specimen, house), sections))

    def roller(self, character: Any, house: HouseRules, state: Any) -> Roller:
        figures = {figure.key: figure for section in self.sections(character, house) for figure in section.figures}
        known = tuple(each.name for each in character.skills if each.kind is SkillKind.ENVIRONMENT and each.level)
        unhurt = Roller(
            figures, 0, self.woods_bonus(character), self.d100, environments=known, effects=character.effects
        )
        return self.as_hurt(unhurt, self.profile(character, house), state)

    def as_hurt(self, roller: Roller, profile: Any, state: Any) -> Roller:
        """The same character in another state of health."""
        wounds = self.wounds
        return replace(roller, penalty=wounds.penalty(profile, state), hurt_limbs=wounds.hurt_limbs(profile, state))

    def course(self, character: Any, house: HouseRules, calendar: Calendar, born: Date | None, now: int) -> Course[Any]:
        """The character's profile now, and as age and the end of each effect will change it."""
        life = dict(self.through_life(character, house, calendar, born, now)) if born and self.through_life else {}
        ends = {effect.ends_at for effect in in_force(character.effects, now) if effect.changes}
        profiles = []
        for at in sorted({now, *life, *(end for end in ends if end is not None)}):
            character = life.get(at, character)
            profiles.append((at, self.profile(replace(character, effects=in_force(character.effects, at)), house)))
        return Course(profiles[0][1], tuple(profiles[1:]))


def _energion_burdens(character: Character, house: HouseRules) -> tuple[Condition, ...]:
    return (Condition.OVERLOADED,) if Load(character, house).overloaded else ()


_AMPHIBIAN = Character(HUMAN.averages, replace(HUMAN, amphibian=True))

ENERGION_BODY_ECLECTIC = Ruleset(
    key="energion+body-eclectic",
    name="Energion with the Body Eclectic",
    characters="energion",
    wounds=BodyEclectic(),
    sections=bridge.sections,
    profile=bridge.profile,
    burdens=_energion_burdens,
    stat_names=STAT_NAMES,
    specimen=_AMPHIBIAN,
    rolls=(*IN_ENERGION, Save),
    through_life=aging.through_life,
    formula_stats=in_play.formula_stats,
)
ENERGION = Ruleset(
    key="energion",
    name="Energion",
    characters="energion",
    wounds=energion_wounds.OnePool(),
    sections=energion_figures.sections,
    profile=energion_wounds.Profile.of,
    burdens=_energion_burdens,
    stat_names=STAT_NAMES,
    specimen=_AMPHIBIAN,
    through_life=aging.through_life,
    formula_stats=in_play.formula_stats,
)
MEN_AND_SUPERMEN = Ruleset(
    key="men-and-supermen",
    name="Men & Supermen",
    characters="men-and-supermen",
    wounds=BodyEclectic(),
    sections=supermen_figures.sections,
    profile=supermen_figures.profile,
    burdens=lambda character, house: (),
    stat_names=supermen.ABILITY_NAMES,
    specimen=supermen.Character(supermen.Abilities(10, 10, 10, 10, 14, 10, 10, 20, Fraction(2))),
    rolls=(*IN_ANY_GAME, Save),
    d100=D100.AT_OR_UNDER,
    woods_bonus=lambda character: 0,
    formula_stats=supermen_in_play.formula_stats,
)
RULESETS = {ruleset.key: ruleset for ruleset in (ENERGION_BODY_ECLECTIC, ENERGION, MEN_AND_SUPERMEN)}
DEFAULT_RULESET = ENERGION_BODY_ECLECTIC
