"""The figures that a shield can bear. Each is an SVG path within 50 of the origin, and an inner outline cuts a hole."""

from typing import NamedTuple

_AS_DRAWN = ("scale(1)",)
_MIRRORED = ("scale(1)", "scale(-1 1)")


class Charge(NamedTuple):
    """The path is drawn once for each of the transforms, so that a symmetrical figure needs only its half or petal."""

    path: str
    transforms: tuple[str, ...] = _MIRRORED


def _around(times: int) -> tuple[str, ...]:
    return tuple(f"rotate({360 * turn // times})" for turn in range(times))


CHARGES = {
    "star": Charge("M0-48L12-12 50-12 19 10 31 47 0 24z"),
    "crescent": Charge("M0 46A45 45 0 0 0 20-40A34 34 0 0 1 0 21z"),
    "sun": Charge("M0 0L-7-17Q0-20 7-17zM-6-23L0-51 6-23Q0-25-6-23zM8-22Q9-32 17-41Q14-30 16-17z", _around(8)),
    "rose": Charge(
        "M0-10L-7-12C-34-28-20-52 0-44C20-52 34-28 7-12zM0-14L3-30H-3zM23-27L30-41 18-39Q23-35 23-27z"
        "M0 0L-4.5-6Q0-9 4.5-6z",
        _around(5),
    ),
    "cross": Charge("M0 0L-6-6V-24Q-12-34-24-30Q-22-46-6-42L0-51 6-42Q22-46 24-30Q12-34 6-24V-6z", _around(4)),
    "lily": Charge(
        "M0-52C20-30 12-14 5 8H0zM9 8C12-22 44-30 46-6C47 6 38 14 29 11C36-2 20-8 16 8zM0 12H20V20H0z"
        "M0 24H5Q12 38 0 52zM9 24H15Q18 32 28 29Q26 42 16 38Q10 34 9 24z"
    ),
    "tower": Charge(
        "M0-46H7V-36H16V-46H31V-24L22-16 25 34 33 40V48H10V28Q10 17 0 15V2H3.5V-14Q3.5-18 0-19z",
    ),
    "crown": Charge(
        "M0-42L10-29 4-21Q6-4 16-4Q28-4 34-16L31-27 48-32 50-15 42-11 35 18H0zM0 23H35V36H0zM12 29.5l5-4 5 4-5 4z"
    ),
    "anchor": Charge(
        "M0-51A11 11 0 0 1 5-30V-25H27V-16H5V34Q24 32 31 17L23 14 43-2 46 24 39 21Q28 43 0 51V-35A5 5 0 0 0 0-45z"
    ),
    "cup": Charge("M0-44H34V-37H0zM0-33H32C32-8 20 2 6 6V12Q14 17 6 22Q6 36 27 41V48H0z"),
    "bell": Charge("M0-50Q10-50 8-37C34-32 18 8 40 22H0V-39Q5-42 0-45zM0 26H42V34H0zM0 38H9Q9 49 0 49z"),
    "shell": Charge(
        "M0-44H22L19-31 8-27 0-27zM0-23H2L8 40Q4 47 0 47zM5-23L27 33Q22 44 12 40zM8-24L42 18Q42 31 31 30z"
        "M11-26Q54-8 46 14z"
    ),
    "oak leaf": Charge(
        "M0-52Q14-48 10-32Q28-42 26-26Q24-18 16-12Q38-22 35-4Q31 5 18 10Q34 8 28 20Q20 30 3 32L4 51H0V24"
        "L2 14 14 6 2 9V-4L12-14 1.5-9 0-34z"
    ),
    "fir": Charge("M0-52Q8-34 22-22L12-21Q20-6 33 3L19 4Q28 20 44 30Q22 36 6 32V44L14 50H0z"),
    "stag": Charge(
        "M0-4H10Q22-12 36-4Q28 8 15 7Q15 22 8 34Q9 48 0 49zM5 12L12 9 9 17z"
        "M4-5Q8-16 18-20L8-34 12-36 24-23Q29-26 31-30L23-45 28-47 34-37 37-52H42Q42-38 38-29L50-34 51-29Q34-20 22-15"
        "Q13-12 11-5z"
    ),
    "wolf": Charge(
        "M0-26L12-28 35-50Q42-30 35-14L47 4 37 5 43 20 30 19 28 31 16 28 11 44Q6 50 0 50V43L7 34H0z"
        "M8 2L26-7Q22 7 11 8zM22-26L32-37 31-20z"
    ),
    "bull": Charge(
        "M0-20H14Q38-22 33-48Q56-18 21-8Q34-10 44-2Q34 9 21 4Q20 18 14 28Q22 46 0 48zM7 2L17-2 13 8z"
        "M4 35Q12 31 10 39Q5 42 4 35z"
    ),
    "eagle": Charge(
        "M-6-22Q-5-30-10-32L-21-29Q-22-40-12-41Q-6-51 5-46L12-47 8-40Q10-30 7-22Q20-14 26-26Q28-38 38-46L50-40 41-33 "
        "52-26 41-22 51-11 38-12 44 3 32-4 33 12 23 1 20 14 13 3 11 14 24 25 35 23 30 29 35 36 27 34 25 42 20 31 7 23 "
        "15 44 6 41 0 53-6 41-15 44-7 23-20 31-25 42-27 34-35 36-30 29-35 23-24 25-11 14-13 3-20 14-23 1-33 12-32-4"
        "-44 3-38-12-51-11-41-22-52-26-41-33-50-40-38-46Q-28-38-26-26Q-20-14-6-22zM-6-40a2 2 0 1 0 .1 0z",
        _AS_DRAWN,
    ),
    "raven": Charge(
        "M-51-26L-35-35Q-24-46-12-35Q-8-26 2-20Q24-8 34 12L52 30 40 30 43 38 14 20 7 21 9 39 17 44H-7L3 39 0 21-7 19"
        "-11 39-8 44H-27L-17 39-14 15Q-34 2-32-22zM-26-34a2.5 2.5 0 1 0 .1 0zM-17-14Q-14 10 26 14Q-8 4-17-14z",
        _AS_DRAWN,
    ),
    "swords": Charge(
        "M40-42L38-27-15 26-8 33-12 38-21 29-30 38A6 6 0 1 1-37 31L-28 22-37 13-32 9-25 16 26-39z",
    ),
    "key": Charge(
        "M0-52A20 20 0 0 1 5-13V-8H10V-2H5V18H28V27H20V33H28V43H5V51H-5V-2H-10V-8H-5V-13A20 20 0 0 1 0-52z"
        "M0-44L-11-32 0-21 11-32z",
        _AS_DRAWN,
    ),
    "axe": Charge("M0-52L4-44V-29Q18-28 27-44Q52-16 27 14Q18-4 4-4V44L6 51H0z"),
}
