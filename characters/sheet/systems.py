"""The one registry of kinds of character: what storage, forms and files need to know of each game's.

Everything else asks `system_of`, and names no game.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from rules import limits
from rules.body.objects import Thing
from rules.body.profile import Overrides
from rules.calendar import Calendar, Date
from rules.energion import aging
from rules.energion import character as energion
from rules.energion.species import NIGHT_VISION, STAT_NAMES, Species
from rules.numbers import show
from rules.rulesets import Ruleset
from rules.shapes import Shape
from rules.supermen import character as supermen


@dataclass(frozen=True)
class Stat:
    key: str
    name: str
    value: int
    low: int
    high: int
    short: str = ""
    bonus: str = ""


@dataclass(frozen=True)
class Makings:
    """A character as stored or as read from a file. `columns` has each declared field as an attribute."""

    columns: Any
    stats: Mapping[str, int]
    height: Fraction
    species: Species | None
    overrides: Overrides


class System:
    """The defaults suit a game whose characters have a mapping of `stats`, typed in."""

    # The name of each key of `Character.stats`.
    stat_names: Mapping[str, str]
    # The key under which a character file holds the stats. No two games share one.
    stats_key: str
    # Beside the declared fields, the other keys of a file that not every game has.
    file_keys: tuple[str, ...] = ("age", "born", "skills", "powers")
    # The declared fields of its own that a spreadsheet has even when nobody has a value in them.
    usual_columns: tuple[str, ...] = ()
    # Whether any figure depends on a skill's kind.
    kinds_of_skill_count = False
    # How a new character's stats are come by. It is named, since creation is built on sheets.
    starting_point = "characters.creation.starting_point.StartingPoint"

    @property
    def has_skills(self) -> bool:
        return "skills" in self.file_keys

    def character(self, makings: Makings, **has: Any) -> Any:
        """`has` holds its skills, items and effects, as the rules know them."""
        raise NotImplementedError

    def aged(self, character: Any, calendar: Calendar, born: Date, now: int) -> Any:
        return character

    def stats(self, character: Any, touched_by_a_god: bool) -> list[Stat]:
        return [Stat(key, name, character.stats[key], 1, limits.STAT) for key, name in self.stat_names.items()]

    def heading(self, key: str, name: str) -> str:
        """What a narrow column calls a stat."""
        return name

    def beside_stats(self, character: Any) -> dict[str, int]:
        """Other numbers that head the sheet, by name."""
        return {}

    def species(self, character: Any) -> str:
        return ""


class Energion(System):
    stat_names = STAT_NAMES
    stats_key = "stats"
    file_keys = ("species", "stats_past_limits", "age", "born", "skills", "powers", "overrides")
    usual_columns = ("appearance", "leadership", "attractiveness", "height")
    kinds_of_skill_count = True
    starting_point = "characters.creation.energion.EnergionStart"

    def character(self, makings: Makings, **has: Any) -> energion.Character:
        assert makings.species is not None
        columns = makings.columns
        return energion.Character(
            dict(makings.stats),
            makings.species,
            encumbrance_factor=Fraction(columns.encumbrance_factor),
            appearance=columns.appearance,
            leadership=columns.leadership,
            attractiveness=columns.attractiveness,
            night_vision=NIGHT_VISION.get(columns.night_vision),
            special=columns.special,
            overrides=makings.overrides,
            shape=Shape(columns.shape),
            **has,
        )

    def aged(self, character: energion.Character, calendar: Calendar, born: Date, now: int) -> energion.Character:
        return replace(character, age=aging.age_at(calendar, born, now))

    def stats(self, character: energion.Character, touched_by_a_god: bool) -> list[Stat]:
        return [
            Stat(
                key,
                name,
                character.stats[key],
                *character.species.allowed(key, touched_by_a_god),
                short=key,
                bonus=show(character.bonus(key), signed=True),
            )
            for key, name in self.stat_names.items()
        ]

    def heading(self, key: str, name: str) -> str:
        return key

    def beside_stats(self, character: energion.Character) -> dict[str, int]:
        return {
            "Appearance": character.appearance,
            "Leadership": character.leadership,
            "Attractiveness": character.attractiveness,
        }

    def species(self, character: energion.Character) -> str:
        return character.species.name


class Supermen(System):
    # The rules count height among the abilities, but it has a column of its own.
    stat_names = {key: name for key, name in supermen.ABILITY_NAMES.items() if key != "height"}
    stats_key = "abilities"
    file_keys = ("age", "born", "skills", "powers", "overrides")
    starting_point = "characters.creation.supermen.SupermenStart"

    def character(self, makings: Makings, **has: Any) -> supermen.Character:
        abilities = supermen.Abilities(**makings.stats, height=makings.height)
        columns = makings.columns
        return supermen.Character(abilities, columns.special, makings.overrides, shape=Shape(columns.shape), **has)

    def stats(self, character: supermen.Character, touched_by_a_god: bool) -> list[Stat]:
        scores = vars(character.abilities)
        return [Stat(key, name, scores[key], 1, limits.STAT) for key, name in self.stat_names.items()]


class Things(System):
    stat_names = {"body_dp": "Body DP"}
    stats_key = "body_dp"
    file_keys = ()

    def character(self, makings: Makings, **has: Any) -> Thing:
        return Thing(makings.stats["body_dp"], **has)

    def stats(self, character: Thing, touched_by_a_god: bool) -> list[Stat]:
        return [Stat("body_dp", "Body DP", character.body_dp, 1, limits.POINTS)]

    def species(self, character: Thing) -> str:
        return "Object"


# By the key that a ruleset gives as its `characters`.
SYSTEMS: dict[str, System] = {"energion": Energion(), "men-and-supermen": Supermen(), "object": Things()}


def system_of(ruleset: Ruleset) -> System:
    return SYSTEMS[ruleset.characters]
