"""How old a character is, and what that does to the stats that the formulas read."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules.calendar import Calendar, Date
from rules.energion.age_bands import AgeBand
from rules.energion.character import Character
from rules.energion.species import STAT_NAMES, Species
from rules.figures import Figure, Label, Term
from rules.house import HouseRules


def age_at(calendar: Calendar, born: Date, clock: int) -> Fraction:
    """In years, with the share of the time from one birthday to the next. It is 0 until birth."""
    years = calendar.date_at(clock).year - born.year
    if _birthday(calendar, born, years) > clock:
        years -= 1
    last, following = _birthday(calendar, born, years), _birthday(calendar, born, years + 1)
    return max(Fraction(0), years + Fraction(clock - last, following - last))


def human_age(character: Character) -> Fraction | None:
    return None if character.age is None else character.age / character.species.age_multiple


def band(character: Character, house: HouseRules) -> AgeBand | None:
    """The band that the character is in, whether or not the campaign lets it change their stats."""
    age = human_age(character)
    reached = [each for each in house.aging_table if age is not None and each.from_age <= age]
    return max(reached, key=lambda each: each.from_age, default=None)


def aged_stats(character: Character, house: HouseRules) -> dict[str, Figure]:
    """The stats that age changes, by stat."""
    present = band(character, house) if house.aging else None
    if present is None:
        return {}

    def figure(stat: str, band: AgeBand) -> Figure:
        stored = character.stats[stat]
        terms = (Term(stat, stored), Term(band.name.capitalize(), band.change(stat)))
        changed = Figure(f"aged_{stat.lower()}", f"{stat} at this age", f"{stat} + change for age", terms, Label.HOUSE)
        # A god may have set a stat under the minimum already, and age should not lift it.
        return changed.at_least(min(stored, character.species.minimum(stat)))

    return {stat: figure(stat, present) for stat in STAT_NAMES if present.change(stat)}


def aged(character: Character, house: HouseRules) -> Character:
    """The character as the formulas see them. Their age is left out, so that it cannot be counted twice."""
    changed = {stat: int(figure.value) for stat, figure in aged_stats(character, house).items()}
    return replace(character, stats={**character.stats, **changed}, age=None) if changed else character


def band_changes(calendar: Calendar, born: Date, species: Species, house: HouseRules, after: int) -> list[int]:
    """The instants later than `after` at which the stats enter a new band. There are none while aging is off."""
    ages = {each.from_age * species.age_multiple for each in house.aging_table if house.aging and each.from_age}
    return sorted(at for age in ages if (at := instant_of_age(calendar, born, age)) > after)


def through_life(
    character: Character, house: HouseRules, calendar: Calendar, born: Date, now: int
) -> Iterator[tuple[int, Character]]:
    """The character now, and at each later change of band."""
    for at in (now, *band_changes(calendar, born, character.species, house, now)):
        yield at, replace(character, age=age_at(calendar, born, at))


def instant_of_age(calendar: Calendar, born: Date, age: Fraction) -> int:
    years = math.floor(age)
    last, following = _birthday(calendar, born, years), _birthday(calendar, born, years + 1)
    return last + math.ceil((age - years) * (following - last))


def _birthday(calendar: Calendar, born: Date, years: int) -> int:
    return calendar.clock_near(replace(born, year=born.year + years))
