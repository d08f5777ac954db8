"""The reference's tables, read from the rules so that they cannot fall out of step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.body.charts import SPHERE_STEPS, describe_row, doubles, sphere, square
from rules.body.profile import SHARES
from rules.body.weapons import WEAPONS
from rules.energion import bridge
from rules.energion.age_bands import AGING_TABLE
from rules.energion.species import BOOK_SPECIES, NIGHT_VISION, STAT_NAMES
from rules.energion.wounds import Profile as OnePoolProfile
from rules.figures import Section
from rules.house import SETTINGS, HouseRules, Setting
from rules.numbers import show
from rules.play.scene import Light
from rules.rulesets import ENERGION, MEN_AND_SUPERMEN
from rules.supermen import figures as supermen

_SYSTEMS = {"energion": "Energion characters", "one-pool": "One pool of wounds", "body-eclectic": "The Body Eclectic"}


@dataclass(frozen=True)
class Table:
    """The first cell of a row is its heading."""

    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[object]]


def _species() -> Table:
    rows = [(s.name, *s.averages.values(), show(s.age_multiple), s.heights, s.special) for s in BOOK_SPECIES]
    return Table("Each species' averages", ("Species", *STAT_NAMES, "Age ×", "Height", "Special"), rows)


def _aging() -> Table:
    rows = [
        (band.name.capitalize(), band.from_age, *(show(band.change(stat), signed=True) for stat in STAT_NAMES))
        for band in AGING_TABLE
    ]
    return Table("Changes with age", ("Band", "From", *STAT_NAMES), rows)


def _light() -> Table:
    rows = [(light.label, *(f"{getattr(eyes, light, 100)}%" for eyes in NIGHT_VISION.values())) for light in Light]
    return Table("What is left of perception", ("Light", *map(str.capitalize, NIGHT_VISION)), rows)


def _chart(steps: Iterable[tuple[int, int]]) -> list[tuple[str, int]]:
    return [(f"{start:,}", result) for start, result in steps]


def _settings(system: str) -> list[Setting]:
    return [setting for setting in SETTINGS.values() if setting.system == system]


def _profiles() -> tuple[Section, ...]:
    return (
        Section("Men & Supermen", supermen.numbers(MEN_AND_SUPERMEN.specimen).section.figures),
        Section("Energion", bridge.numbers(ENERGION.specimen, HouseRules()).section.figures),
    )


TABLES = {
    "stats": STAT_NAMES,
    "species": _species(),
    "aging": _aging(),
    "figures": ENERGION.sections(ENERGION.specimen, HouseRules()),
    "light": _light(),
    "doubles": _chart((2**power, doubles(2**power)) for power in range(18)),
    "sphere": _chart((step, sphere(step)) for step in SPHERE_STEPS),
    "square": _chart((root**2, square(root**2)) for root in range(1, 19)),
    "rows": Table("EP rows", ("Row", "Cost and effort"), [(row, describe_row(row)) for row in range(8)]),
    "weapons": Table(
        "Weapon presets", ("Weapon", "Type", "Penetration"), [(w.name, w.type, w.penetration) for w in WEAPONS.values()]
    ),
    "parts": Table("The parts", ("Part", "Share of Body DP"), [(p.label, str(share)) for p, share in SHARES.items()]),
    "thresholds": [OnePoolProfile(maximum, 0) for maximum in range(4, 60)],
    "profiles": _profiles(),
    "setting": SETTINGS,
    "settings": {title: _settings(system) for system, title in _SYSTEMS.items()},
}
