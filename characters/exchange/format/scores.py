"""Stats, abilities and species in a file."""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any

from pydantic import PlainValidator, create_model

from characters.exchange.format.values import (
    AnyCaseRecord,
    Between,
    Line,
    Measure,
    Name,
    Record,
    choice_of,
    match,
)
from rules import limits
from rules.body.profile import OVERRIDE_BOUNDS
from rules.energion.species import BOOK_SPECIES, HUMAN, STAT_NAMES, NightVision, Species
from rules.supermen import character as supermen

BOOK = {species.name: species for species in BOOK_SPECIES}
Percent = Annotated[int, Between(0, 100)]
BodyDP = Annotated[int, Between(1, limits.POINTS)]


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


class SpeciesTraits(Record):
    name: Name
    averages: Averages
    age_multiple: Measure = Decimal(1)
    shortest: Measure | None = None
    tallest: Measure | None = None
    special: Line = ""
    vision_bonus: Annotated[int, Between(0, 99)] = 0
    woods_bonus: Annotated[int, Between(0, 10)] = 0
    amphibian: bool = False


class SpeciesProfile(SpeciesTraits):
    night_vision: Sight = Sight()

    def rules(self) -> Species:
        fields: dict[str, Any] = {key: Fraction(value) if isinstance(value, Decimal) else value for key, value in self}
        fields |= {"averages": dict(self.averages), "night_vision": NightVision(**dict(self.night_vision))}
        return Species(**fields)


def _book_species_or_profile(value: Any) -> Any:
    if isinstance(value, dict):
        return SpeciesProfile.model_validate(value)
    return match(value, BOOK)


AnySpecies = Annotated[
    SpeciesProfile | str,
    PlainValidator(_book_species_or_profile, json_schema_input_type=SpeciesProfile | choice_of(BOOK)),
]
