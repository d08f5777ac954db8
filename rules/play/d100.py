"""How each game reads a d100 against a chance."""

import math
from enum import Enum

from rules.numbers import Exact, show


class D100(Enum):
    """Energion rolls under the chance, with 01 and 100 automatic. Men & Supermen has no automatic results."""

    UNDER = "under"
    AT_OR_UNDER = "at_or_under"

    def succeeds(self, face: int, chance: Exact) -> bool:
        if self is D100.AT_OR_UNDER:
            return face <= chance
        return face == 1 or face < min(chance, 100)

    @property
    def comparison(self) -> str:
        return self.value.replace("_", " ")

    def whole(self, chance: Exact) -> int:
        """The whole number that every face compares with as it does with the exact chance."""
        return math.floor(chance) if self is D100.AT_OR_UNDER else math.ceil(chance)

    def probability(self, chance: Exact) -> int:
        """In percent."""
        whole = self.whole(chance)
        if self is D100.AT_OR_UNDER:
            return min(max(whole, 0), 100)
        return min(max(whole - 1, 1), 99)

    def needed(self, probability: int) -> str:
        """The faces that succeed, in the game's own words."""
        return f"{probability} or less" if self is D100.AT_OR_UNDER else f"under {probability + 1}"

    def tell(self, face: int, chance: Exact) -> str:
        verdict = "succeeds" if self.succeeds(face, chance) else "fails"
        needed = show(self.whole(chance))
        if self is D100.AT_OR_UNDER:
            return f"needs {needed} or less, and {face} {verdict}"
        return f"needs less than {needed}, and {face} {'always ' if face in (1, 100) else ''}{verdict}"
