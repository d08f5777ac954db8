"""A shape names the seven parts of a body. It changes no rule."""

from enum import StrEnum

from rules.actions import Part


class Shape(StrEnum):
    PERSON = "person"
    FOUR_LEGGED = "four-legged"
    WINGED = "winged"
    SERPENT = "serpent"

    def name_of(self, part: Part) -> str:
        return _NAMES[self][part]


def _with_limbs(*limbs: str) -> dict[Part, str]:
    return dict(zip(Part, ("Body", "Head", "Neck", *limbs), strict=True))


# In the order of a person's: left arm, right arm, left leg, right leg.
_NAMES = {
    Shape.PERSON: {part: part.label for part in Part},
    Shape.FOUR_LEGGED: _with_limbs("Left foreleg", "Right foreleg", "Left hind leg", "Right hind leg"),
    Shape.WINGED: _with_limbs("Left wing", "Right wing", "Left leg", "Right leg"),
    Shape.SERPENT: _with_limbs("Tail", "Tail tip", "Upper coil", "Lower coil"),
}
