"""How each kind of stored character is handed to the rules, and what heads its sheet."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from characters.models import Character
from rules import limits
from rules.body.objects import Thing
from rules.body.profile import Overrides
from rules.energion import aging
from rules.energion import character as energion
from rules.energion.species import NIGHT_VISION, STAT_NAMES
from rules.numbers import show
from rules.supermen import character as supermen

ABILITIES = {key: name for key, name in supermen.ABILITY_NAMES.items() if key != "height"}


@dataclass(frozen=True)
class Stat:
    key: str
    name: str
    value: int
    low: int
    high: int
    short: str = ""
    bonus: str = ""


class System:
    def character(self, stored: Character, **has: Any) -> Any:
        """`has` holds its skills, items and effects, as the rules know them."""
        raise NotImplementedError

    def stats(self, character: Any, touched_by_a_god: bool) -> list[Stat]:
        raise NotImplementedError

    def species(self, character: Any) -> str:
        return ""


class Energion(System):
    def character(self, stored: Character, **has: Any) -> energion.Character:
        assert stored.species is not None
        calendar, now = stored.campaign.calendar, stored.campaign.clock
        return energion.Character(
            dict(stored.stats),
            stored.species.rules,
            encumbrance_factor=Fraction(stored.encumbrance_factor),
            appearance=stored.appearance,
            leadership=stored.leadership,
            attractiveness=stored.attractiveness,
            night_vision=NIGHT_VISION.get(stored.night_vision),
            age=None if stored.born_at is None else aging.age_at(calendar, calendar.date_at(stored.born_at), now),
            special=stored.special,
            overrides=Overrides(**stored.overrides),
            **has,
        )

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
            for key, name in STAT_NAMES.items()
        ]

    def species(self, character: energion.Character) -> str:
        return character.species.name


class Supermen(System):
    def character(self, stored: Character, **has: Any) -> supermen.Character:
        abilities = supermen.Abilities(**stored.stats, height=Fraction(stored.height or 0))
        return supermen.Character(abilities, stored.powers, stored.special, Overrides(**stored.overrides), **has)

    def stats(self, character: supermen.Character, touched_by_a_god: bool) -> list[Stat]:
        return [Stat(key, name, getattr(character.abilities, key), 1, limits.STAT) for key, name in ABILITIES.items()]


class Things(System):
    def character(self, stored: Character, **has: Any) -> Thing:
        return Thing(**stored.stats, **has)

    def stats(self, character: Thing, touched_by_a_god: bool) -> list[Stat]:
        return [Stat("body_dp", "Body DP", character.body_dp, 1, limits.POINTS)]

    def species(self, character: Thing) -> str:
        return "Object"


# By the key that a ruleset gives as its `characters`.
SYSTEMS: dict[str, System] = {"energion": Energion(), "men-and-supermen": Supermen(), "object": Things()}
