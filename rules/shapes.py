"""A shape names the seven parts of a body. It changes no rule."""

from collections.abc import Iterable
from enum import StrEnum

from rules.actions import Part


class Shape(StrEnum):
    PERSON = "person"
    FOUR_LEGGED = "four-legged"
    WINGED = "winged"
    SERPENT = "serpent"

    def name_of(self, part: Part) -> str:
        return _NAMES[self][part]

    def listed(self, parts: Iterable[str]) -> str:
        return ", ".join(self.name_of(Part(each)).lower() for each in parts)


def names_among(shapes: Iterable[str]) -> dict[Part, str]:
    """For a part that is picked before its target, or has several: "Left arm / Left wing"."""
    given = set(shapes) or {Shape.PERSON}
    present = [shape for shape in Shape if shape in given]
    return {part: " / ".join(dict.fromkeys(shape.name_of(part) for shape in present)) for part in Part}


def _with_limbs(*limbs: str) -> dict[Part, str]:
    return dict(zip(Part, ("Body", "Head", "Neck", *limbs), strict=True))


# In the order of a person's: left arm, right arm, left leg, right leg.
_NAMES = {
    Shape.PERSON: {part: part.label for part in Part},
    Shape.FOUR_LEGGED: _with_limbs("Left foreleg", "Right foreleg", "Left hind leg", "Right hind leg"),
    Shape.WINGED: _with_limbs("Left wing", "Right wing", "Left leg", "Right leg"),
    Shape.SERPENT: _with_limbs("Fore coil", "Mid coil", "Hind coil", "Tail"),
}
