"""A character as a roll sees them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.actions import Part
from rules.effects import Effects
from rules.figures import Figure
from rules.formulas.scope import Scope
from rules.health import Refused
from rules.play.d100 import D100
from rules.play.requests import Avoidance, Limbs
from rules.play.scene import Scene
from rules.shapes import Shape


@dataclass(frozen=True)
class Roller:
    """`penalty` is for wounds and fatigue, and is 0 or less. `woods_bonus` is the species' own.

    `hurt_limbs` has the score of each that is below 0, or None if it is useless. `environments` are their skills of
    that kind.
    """

    figures: Mapping[str, Figure] = field(default_factory=dict)
    penalty: int = 0
    woods_bonus: int = 0
    d100: D100 = D100.UNDER
    scope: Scope = field(default_factory=Scope)
    hurt_limbs: Mapping[Part, int | None] = field(default_factory=dict)
    scene: Scene = field(default_factory=Scene)
    environments: tuple[str, ...] = ()
    effects: Effects = ()
    shape: Shape = Shape.PERSON

    def limbs_for(self, limbs: Limbs) -> dict[Part, int | None]:
        """Those of `hurt_limbs` that an action has to use."""
        if not self.hurt_limbs:
            return {}
        if limbs is Limbs.WEAPON_ARM and self.hurt_limbs.get(Part.RIGHT_ARM, 0) is None:
            limbs = Limbs.LEFT_ARM
        return {part: self.hurt_limbs[part] for part in limbs.parts if part in self.hurt_limbs}

    def useless_limb(self, limbs: Limbs) -> Part | None:
        return next((part for part, score in self.limbs_for(limbs).items() if score is None), None)

    def can_avoid(self, against: Avoidance) -> bool:
        return f"avoid_{against}" in self.figures

    def figure(self, key: str) -> Figure:
        if key not in self.figures:
            raise Refused("That roll needs a figure that only an Energion character has.")
        return self.figures[key]
