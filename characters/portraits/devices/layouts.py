"""The ways to divide a shield, which is 100 wide and 116 high, and where its charges then stand."""

from typing import NamedTuple


class Place(NamedTuple):
    x: int
    y: int
    scale: float


class Layout(NamedTuple):
    """How a shield is divided.

    `path` is the part that is not the field. A division has only two tinctures, counterchanged.
    """

    path: str
    places: tuple[Place, ...]
    is_division: bool = False


_ALONE = (Place(50, 53, 0.68),)
_UNDER_A_CHIEF = (Place(50, 67, 0.58),)

LAYOUTS = {
    "bordure": Layout("M0 0H100V116H0zM14 14V53C14 76 29 92 50 102C71 92 86 76 86 53V14z", (Place(50, 52, 0.58),)),
    "chief indented": Layout(
        "M0 0H100V20L96 22 84.5 33 73 22 61.5 33 50 22 38.5 33 27 22 15.5 33 4 22z", _UNDER_A_CHIEF
    ),
    "chief embattled": Layout("M0 0H100V31H83V21H70V31H57V21H43V31H30V21H17V31H0z", _UNDER_A_CHIEF),
    "waves": Layout(
        "M0 76q8-6 17 0t16 0 17 0 17 0 16 0 17 0v9q-8 6-17 0t-16 0-17 0-17 0-16 0-17 0z"
        "M0 94q8-6 17 0t16 0 17 0 17 0 16 0 17 0V116H0z",
        (Place(50, 39, 0.56),),
    ),
    "mount": Layout("M0 100Q50 58 100 100V116H0z", (Place(50, 43, 0.62),)),
    "pale": Layout("M21 0H79V116H21z", (Place(50, 53, 0.52),)),
    "fess": Layout("M0 22H100V82H0z", (Place(50, 52, 0.52),)),
    "flaunches": Layout("M0 4Q40 50 0 98zM100 4Q60 50 100 98z", (Place(50, 54, 0.54),)),
    "lozenge": Layout("M50 2L98 54 50 114 2 54z", (Place(50, 55, 0.48),)),
    "chevron": Layout(
        "M50 31L100 79V100L50 52 0 100V79z", (Place(24, 25, 0.31), Place(76, 25, 0.31), Place(50, 86, 0.31))
    ),
    "bend": Layout("M0 0H13L104 98 91 112 0 14z", (Place(73, 28, 0.35), Place(32, 76, 0.31))),
    "per pale": Layout("M50 0H100V116H50z", _ALONE, is_division=True),
    "per fess": Layout(
        "M0 51H100V116H0z", (Place(28, 28, 0.36), Place(72, 28, 0.36), Place(50, 78, 0.43)), is_division=True
    ),
    "per bend": Layout("M0 0L100 108V116H0z", (Place(70, 31, 0.4), Place(35, 73, 0.37)), is_division=True),
    "per chevron": Layout(
        "M50 36L100 84V116H0V84z", (Place(26, 27, 0.34), Place(74, 27, 0.34), Place(50, 79, 0.42)), is_division=True
    ),
    "quarterly": Layout("M50 0H100V54H0V116H50z", (Place(27, 29, 0.37), Place(69, 74, 0.3)), is_division=True),
}
