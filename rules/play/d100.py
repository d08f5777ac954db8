"""How each game reads a d100 against a chance."""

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

    def probability(self, chance: Exact) -> int:
        """In percent."""
        return sum(self.succeeds(face, chance) for face in range(1, 101))

    def tell(self, face: int, chance: Exact) -> str:
        verdict = "succeeds" if self.succeeds(face, chance) else "fails"
        if self is D100.AT_OR_UNDER:
            return f"needs {show(chance)} or less, and {face} {verdict}"
        return f"needs less than {show(chance)}, and {face} {'always ' if face in (1, 100) else ''}{verdict}"
