"""Who a character is, and the figures that follow from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from characters.sheet.health import Health
from characters.sheet.systems import Stat, System, system_of
from rules import limits
from rules.actions import Part
from rules.armour import armour_for, points_of
from rules.body.actions import Exert
from rules.calendar import Calendar, Date
from rules.effects import Effect
from rules.energion import aging
from rules.figures import Figure, Label, Section
from rules.formulas.for_a_character import WorkedRoll, worked_effect, worked_roll
from rules.formulas.scope import Scope, built_in
from rules.health import Condition, Kind, Outcome
from rules.house import HouseRules, HouseStat
from rules.items import Item
from rules.play.roller import Roller
from rules.play.scene import Scene
from rules.powers import Power
from rules.rulesets import Ruleset
from rules.shapes import Shape
from rules.skills import Skill
from rules.things import THINGS

HOUSE_STATS_AT_THE_HEAD = 2
SHORT_NAME = 6


@dataclass(frozen=True)
class Sheet:
    """One character at one moment.

    `character` and `state` are the ruleset's own kinds. A sheet from a file may have no calendar.
    """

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
    house_stats: Mapping[str, int] = field(default_factory=dict, hash=False)
    # No figure reads these, so a stored character's are fetched only when they are asked for.
    powers: Sequence[Power] = field(default=(), compare=False)
    scene: Scene = field(default_factory=Scene)

    def __post_init__(self) -> None:
        """The rules play on amounts, so each effect's formulas are worked out before anything else."""
        if any(change.formula for effect in self.character.effects for change in effect.changes):
            effects = tuple(map(self.worked_effect, self.character.effects))
            object.__setattr__(self, "character", replace(self.character, effects=effects))

    def without(self, secret_effects: Iterable[Effect]) -> "Sheet":
        """The sheet of someone who does not know of these effects. They still know if they are unconscious."""
        known = [effect.as_typed for effect in self.character.effects]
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

    @property
    def stats_at_the_head(self) -> tuple[tuple[Stat, str], ...]:
        """With the house stats after them, if there is room for those in one row."""
        stats = self.house.stats if self.house_figures else ()
        has_room = len(stats) <= HOUSE_STATS_AT_THE_HEAD and all(len(each.name) <= SHORT_NAME for each in stats)
        return (*self.stats_in_play, *map(self._house_stat, stats if has_room else ()))

    def _house_stat(self, stat: HouseStat) -> tuple[Stat, str]:
        value = self.house_stats.get(stat.name, stat.default)
        figure = self.figures[stat.name]
        changed = figure.shown if figure.value != value else ""
        return Stat(stat.name, stat.name, value, -limits.POINTS, limits.POINTS), changed

    def _changed(self, stat: Stat) -> str:
        key = stat.key.lower()
        figure = self.figures.get(f"affected_{key}") or self.figures.get(f"aged_{key}")
        return figure.shown if figure and figure.value != stat.value else ""

    @property
    def species(self) -> str:
        return self.system.species(self.character)

    @property
    def shape(self) -> Shape:
        """A game whose characters have none has only people."""
        return getattr(self.character, "shape", Shape.PERSON)

    @property
    def age(self) -> int | None:
        return int(aging.age_at(self.calendar, self.born, self.clock)) if self.calendar and self.born else None

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        house = (Section("House", self.house_figures),) if self.house_figures else ()
        return (*self.built_in_sections, *house)

    @cached_property
    def house_figures(self) -> tuple[Figure, ...]:
        """The GM's own stats, and then figures."""
        return (*self.scope.stats, *self.scope.figures) if self.house.names else ()

    @cached_property
    def built_in_sections(self) -> tuple[Section, ...]:
        return self.ruleset.sections(self.character, self.house)

    @cached_property
    def scope(self) -> Scope:
        """What the names in a formula stand for. An object has no house stats or figures."""
        character = self.character
        numbers = built_in(self.ruleset.formula_stats(character, self.house), self.built_in_sections)
        house = None if self.ruleset is THINGS else self.house
        return Scope(numbers, house, self.house_stats, character.skills, character.effects)

    @cached_property
    def unaffected(self) -> "Sheet":
        """Under no effect at all, which is how an effect's own formulas see the character."""
        return replace(self, character=replace(self.character, effects=()))

    @cached_property
    def roller(self) -> Roller:
        roller = self.ruleset.roller(self.character, self.house, self.state)
        return replace(roller, scope=self.scope, scene=self.scene, shape=self.shape)

    def worked_effect(self, effect: Effect) -> Effect:
        has_formulas = any(change.formula for change in effect.changes)
        return worked_effect(self.unaffected.scope, effect) if has_formulas else effect

    def roll_of(self, carrier: Skill | Item | Power) -> WorkedRoll | None:
        if carrier.roll is None:
            return None
        unaffected = self.unaffected if carrier.roll.effect_name and self.character.effects else self
        roll = worked_roll(self.scope, unaffected.scope, carrier, self.ruleset.d100, self.ruleset.targets)
        is_free = carrier.roll.cost and not carrier.roll.paid_with and Exert not in self.ruleset.wounds.actions
        return replace(roll, filled_in=replace(roll.filled_in, cost="")) if is_free else roll

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return {figure.key: figure for section in self.sections for figure in section.figures}

    def with_its_roll(self, carrier: Any) -> Any:
        """A skill or an item whose `roll` is worked out, for showing."""
        return replace(carrier, roll=self.roll_of(carrier)) if carrier.roll else carrier

    @property
    def with_saved_rolls(self) -> list[Any]:
        """The items, skills and powers that carry a roll, worked out. A weapon that was put down is not among them."""
        at_hand = (item for item in self.character.items if item.is_at_hand)
        return [self.with_its_roll(each) for each in (*at_hand, *self.character.skills, *self.powers) if each.roll]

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
        return points_of(armour_for(self.character.items, part, self.character.effects))
