"""Who a character is, and the figures that follow from it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from characters.sheet.health import Health
from characters.sheet.systems import Stat, System, system_of
from rules.actions import Part
from rules.armour import armour_for
from rules.calendar import Calendar, Date
from rules.effects import Effect
from rules.energion import aging
from rules.figures import Figure, Label, Section
from rules.health import Condition, Kind, Outcome
from rules.house import HouseRules
from rules.rulesets import Ruleset


@dataclass(frozen=True)
class Sheet:
    """`character` and `state` are the ruleset's own kinds. A sheet from a file may have no calendar."""

    name: str
    ruleset: Ruleset
    house: HouseRules
    character: Any
    state: Any
    clock: int = 0
    calendar: Calendar | None = None
    born: Date | None = None
    height: Decimal | None = None
    background: str = ""
    notes: str = ""
    touched_by_a_god: bool = False
    true_conditions: tuple[Condition, ...] | None = None

    def without(self, secret_effects: Iterable[Effect]) -> "Sheet":
        """The sheet of someone who does not know of these effects. They still know if they are unconscious."""
        known = list(self.character.effects)
        for effect in secret_effects:
            known.remove(effect)
        if len(known) == len(self.character.effects):
            return self
        character = replace(self.character, effects=tuple(known))
        return replace(self, character=character, true_conditions=self.health.wound_conditions)

    @property
    def system(self) -> System:
        return system_of(self.ruleset)

    @cached_property
    def health(self) -> Health:
        return Health(self)

    @cached_property
    def stats(self) -> list[Stat]:
        return self.system.stats(self.character, self.touched_by_a_god)

    @property
    def stats_in_play(self) -> tuple[tuple[Stat, str], ...]:
        """Each stat, with what age and effects have made of it if that differs."""
        return tuple((stat, self._changed(stat)) for stat in self.stats)

    def _changed(self, stat: Stat) -> str:
        key = stat.key.lower()
        figure = self.figures.get(f"affected_{key}") or self.figures.get(f"aged_{key}")
        return figure.shown if figure and figure.value != stat.value else ""

    @property
    def species(self) -> str:
        return self.system.species(self.character)

    @property
    def age(self) -> int | None:
        return int(aging.age_at(self.calendar, self.born, self.clock)) if self.calendar and self.born else None

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        return self.ruleset.sections(self.character, self.house)

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return {figure.key: figure for section in self.sections for figure in section.figures}

    @property
    def with_saved_rolls(self) -> list[Any]:
        """The items and skills that carry a roll. A weapon that was put down is not among them."""
        at_hand = (item for item in self.character.items if item.is_at_hand)
        return [each for each in (*at_hand, *self.character.skills) if each.roll]

    def new_ages(self, until: int) -> list[Outcome]:
        """Each age band that will change the character's stats by then."""
        if not (self.calendar and self.born and self.ruleset.through_life):
            return []
        _, *later = self.ruleset.through_life(self.character, self.house, self.calendar, self.born, self.clock)
        bands = ((at, aging.band(older, self.house)) for at, older in later if at <= until)
        return [
            Outcome(at, Kind.CONDITION, f"Is now {band.name}, which changes their stats.", Label.HOUSE)
            for at, band in bands
            if band
        ]

    def protection(self, part: Part = Part.BODY) -> int:
        return sum(points for _, points in armour_for(self.character.items, part))
