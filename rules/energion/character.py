"""Everything about an Energion character that a formula reads."""

from dataclasses import dataclass, field
from fractions import Fraction

from rules.body.profile import Overrides
from rules.effects import Effects
from rules.energion.species import HUMAN, NightVision, Species, Stats
from rules.items import Item
from rules.shapes import Shape
from rules.skills import Skill, SkillKind


@dataclass(frozen=True)
class Character:
    stats: Stats
    species: Species = HUMAN
    skills: tuple[Skill, ...] = ()
    items: tuple[Item, ...] = ()
    encumbrance_factor: Fraction = Fraction(2)
    appearance: int = 100
    leadership: int = 100
    attractiveness: int = 100
    night_vision: NightVision | None = None
    age: Fraction | None = None
    special: bool = True
    overrides: Overrides = field(default_factory=Overrides)
    effects: Effects = ()
    shape: Shape = Shape.PERSON

    def __hash__(self) -> int:
        return hash((frozenset(self.stats.items()), self.skills, self.items, self.age, self.effects))

    def bonus(self, stat: str) -> int:
        return self.stats[stat] - 100

    @property
    def combat_level(self) -> int:
        return self._highest(SkillKind.COMBAT)

    @property
    def highest_physical_level(self) -> int:
        return self._highest(SkillKind.COMBAT, SkillKind.PHYSICAL)

    @property
    def highest_mental_level(self) -> int:
        return self._highest(SkillKind.MENTAL)

    @property
    def carried(self) -> list[Item]:
        return [item for item in self.items if item.is_at_hand]

    def _highest(self, *kinds: SkillKind) -> int:
        return max((skill.level for skill in self.skills if skill.kind in kinds), default=0)
