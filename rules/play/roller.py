"""A character as a roll sees them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.figures import Figure
from rules.formulas.scope import Scope
from rules.health import Refused
from rules.play.d100 import D100


@dataclass(frozen=True)
class Roller:
    """`penalty` is for wounds and fatigue, and is 0 or less. `woods_bonus` is the species' own."""

    figures: Mapping[str, Figure] = field(default_factory=dict)
    penalty: int = 0
    woods_bonus: int = 0
    d100: D100 = D100.UNDER
    scope: Scope = field(default_factory=Scope)

    def figure(self, key: str) -> Figure:
        if key not in self.figures:
            raise Refused("That roll needs a figure that only an Energion character has.")
        return self.figures[key]
