"""The character file. Its key names are public: add to them, and never change one."""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, create_model, model_validator

from characters.exchange.events import AnyEvent, events_of
from characters.exchange.house import Age, HouseSettings
from characters.exchange.values import AnyCaseRecord, Between, Line, Name, Record, Text, match, one_of, quoted
from rules import items, limits, skills
from rules.body.dice import sides_by_name
from rules.body.profile import OVERRIDE_BOUNDS, Overrides
from rules.dice import NoSuchFace
from rules.energion import character as energion
from rules.energion.species import BOOK_SPECIES, HUMAN, NIGHT_VISION, STAT_NAMES, NightVision, Species
from rules.house import HouseRules
from rules.rulesets import DEFAULT_RULESET, MEN_AND_SUPERMEN, RULESETS, Ruleset
from rules.supermen import character as supermen

FORMAT = 1
# The keys that only one game's characters have. The first is required.
_OWN_KEYS = {
    "energion": (
        *("stats", "species", "touched_by_a_god", "night_vision", "height", "age"),
        *("encumbrance_factor", "appearance", "leadership", "attractiveness"),
    ),
    "men-and-supermen": ("abilities", "powers"),
}

Ability = Annotated[int, Between(0, limits.STAT)]
Factor = Annotated[Decimal, Between(1, 5, decimals=2)]
Measure = Annotated[Decimal, Between(Decimal("0.01"), 1000, decimals=2)]
Percent = Annotated[int, Between(0, 100)]


def _eight_stats(name: str, highest: int) -> Any:
    fields: dict[str, Any] = dict.fromkeys(STAT_NAMES, Annotated[int, Between(1, highest)])
    return create_model(name, __base__=AnyCaseRecord, **fields)


_ABILITIES: dict[str, Any] = dict.fromkeys(supermen.ABILITY_NAMES, Annotated[int, Between(1, limits.STAT)])
_ABILITIES["height"] = Measure
_OVERRIDES: dict[str, Any] = {
    key: (Annotated[int, Between(*bounds)] | None, None) for key, bounds in OVERRIDE_BOUNDS.items()
}
Stats: Any = _eight_stats("Stats", limits.STAT)
Averages: Any = _eight_stats("Averages", limits.SPECIES_AVERAGE)
AbilityScores: Any = create_model("Abilities", __base__=AnyCaseRecord, **_ABILITIES)
Overridden: Any = create_model("Overridden", __base__=AnyCaseRecord, **_OVERRIDES)


class Sight(Record):
    dusk: Percent = HUMAN.night_vision.dusk
    stars: Percent = HUMAN.night_vision.stars
    night: Percent = HUMAN.night_vision.night


class SpeciesProfile(Record):
    name: Name
    averages: Averages
    age_multiple: Measure = Decimal(1)
    shortest: Measure | None = None
    tallest: Measure | None = None
    special: Line = ""
    night_vision: Sight = Sight()
    vision_bonus: Annotated[int, Between(0, 99)] = 0
    woods_bonus: Annotated[int, Between(0, 10)] = 0
    amphibian: bool = False

    def rules(self) -> Species:
        fields: dict[str, Any] = {key: Fraction(value) if isinstance(value, Decimal) else value for key, value in self}
        fields |= {"averages": dict(self.averages), "night_vision": NightVision(**dict(self.night_vision))}
        return Species(**fields)


def _book_species_or_profile(value: Any) -> Any:
    if isinstance(value, dict):
        return SpeciesProfile.model_validate(value)
    return match(value, (species.name for species in BOOK_SPECIES))


class Skill(Record):
    name: Name
    kind: Annotated[skills.SkillKind, one_of(skills.SkillKind)]
    level: Annotated[int, Between(0, limits.SKILL_LEVEL)]


class Item(Record):
    name: Name
    weight: Annotated[Decimal, Between(0, limits.WEIGHT, decimals=limits.WEIGHT_DECIMALS)]
    quantity: Annotated[int, Between(0, limits.QUANTITY)] = 1
    carried: bool = True
    encumbrance_factor: Factor | None = None
    maneuver_factor: Annotated[int, Between(0, 100, step=10)] = 100

    def rules(self) -> items.Item:
        factor = Fraction(self.encumbrance_factor) if self.encumbrance_factor else None
        weight = Fraction(self.weight)
        return items.Item(self.name, weight, self.quantity, self.carried, factor, self.maneuver_factor)


class CharacterFile(Record):
    format: Annotated[int, Between(FORMAT, FORMAT)] = FORMAT
    ruleset: Annotated[str, one_of(RULESETS)] | None = None
    name: Name
    background: Text = ""
    notes: Text = ""
    species: Annotated[SpeciesProfile | str, BeforeValidator(_book_species_or_profile)] = HUMAN.name
    stats: Stats | None = None
    abilities: AbilityScores | None = None
    powers: Text = ""
    touched_by_a_god: bool = False
    night_vision: Annotated[str, one_of(NIGHT_VISION)] | None = None
    height: Measure | None = None
    age: Age | None = None
    skills: list[Skill] = Field([], max_length=limits.SKILLS, fail_fast=True)
    items: list[Item] = Field([], max_length=limits.ITEMS, fail_fast=True)
    encumbrance_factor: Factor = Decimal(2)
    appearance: Ability = 100
    leadership: Ability = 100
    attractiveness: Ability = 100
    special: bool = True
    overrides: Overridden = Overridden()
    house_rules: HouseSettings = HouseSettings()
    events: list[AnyEvent] = Field([], max_length=limits.EVENTS, fail_fast=True)

    @model_validator(mode="before")
    @classmethod
    def _not_from_the_future(cls, data: Any) -> Any:
        """Said first, since a later format is likely to have keys that this one does not know."""
        written = data.get("format") if isinstance(data, dict) else None
        if isinstance(written, int | Decimal) and written > FORMAT:
            raise ValueError(f"format: {quoted(written)} is later than format {FORMAT}; it needs a newer Musterbook")
        return data

    @model_validator(mode="after")
    def _keys_suit_the_ruleset(self) -> Self:
        ruleset = self.rules
        own = _OWN_KEYS[ruleset.characters]
        for key in (key for keys in _OWN_KEYS.values() if keys is not own for key in keys):
            if key in self.model_fields_set:
                raise ValueError(
                    f"{key}: the ruleset {ruleset.key} has no use for this; its own keys are {', '.join(own)}"
                )
        if own[0] not in self.model_fields_set:
            raise ValueError(f"{own[0]}: this is missing, and is required")
        return self

    @model_validator(mode="after")
    def _events_suit_the_ruleset(self) -> Self:
        allowed, sides = events_of(self.rules.wounds), sides_by_name(self.house)
        for index, event in enumerate(self.events):
            if event.do not in allowed:
                reason = f"the ruleset {self.rules.key} has no {event.do}; its events are {', '.join(allowed)}"
                raise ValueError(f"events[{index}].do: {reason}")
            for name, faces in event.dice.items():
                if name not in sides:
                    raise ValueError(f"events[{index}].dice: {quoted(name)} is not one of {', '.join(sides)}")
                if wrong := [face for face in faces if not 1 <= face <= sides[name]]:
                    raise ValueError(f"events[{index}].dice.{name}: {NoSuchFace(name, wrong[0], sides[name])}")
        return self

    @model_validator(mode="after")
    def _stats_suit_the_species(self) -> Self:
        if self.stats is None:
            return self
        character = self._energion_character()
        for stat, problem in character.species.problems(character.stats, self.house, self.touched_by_a_god).items():
            raise ValueError(f"stats.{stat}: {problem} Only touched_by_a_god passes that limit")
        return self

    @property
    def rules(self) -> Ruleset:
        if self.ruleset:
            return RULESETS[self.ruleset]
        # Only one ruleset has abilities, so a file with those alone need not name it.
        return MEN_AND_SUPERMEN if self.abilities and not self.stats else DEFAULT_RULESET

    @property
    def metres_tall(self) -> Decimal | None:
        height: Decimal | None = dict(self.abilities or self)["height"]
        return height

    @property
    def house(self) -> HouseRules:
        house: HouseRules = self.house_rules.rules()
        return house

    def character(self) -> energion.Character | supermen.Character:
        if self.abilities is None:
            return self._energion_character()
        scores: dict[str, Any] = dict(self.abilities)
        scores["height"] = Fraction(scores["height"])
        abilities = supermen.Abilities(**scores)
        return supermen.Character(abilities, self.powers, self.special, Overrides(**dict(self.overrides)))

    def _energion_character(self) -> energion.Character:
        assert self.stats is not None
        named = {species.name: species for species in BOOK_SPECIES}
        return energion.Character(
            dict(self.stats),
            named[self.species] if isinstance(self.species, str) else self.species.rules(),
            skills=tuple(skills.Skill(**dict(skill)) for skill in self.skills),
            items=tuple(item.rules() for item in self.items),
            encumbrance_factor=Fraction(self.encumbrance_factor),
            appearance=self.appearance,
            leadership=self.leadership,
            attractiveness=self.attractiveness,
            night_vision=NIGHT_VISION.get(self.night_vision or ""),
            age=None if self.age is None else Fraction(self.age),
            special=self.special,
            overrides=Overrides(**dict(self.overrides)),
        )
