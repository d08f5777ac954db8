"""Stats, abilities and species in a file."""

from collections.abc import Iterable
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
from characters.sheet.systems import system_of
from rules import limits
from rules.body.profile import OVERRIDE_BOUNDS
from rules.energion.species import BOOK_SPECIES, HUMAN, STAT_NAMES, NightVision, Species
from rules.rulesets import RULESETS

BOOK = {species.name: species for species in BOOK_SPECIES}
Percent = Annotated[int, Between(0, 100)]
BodyDP = Annotated[int, Between(1, limits.POINTS)]


def _stats(title: str, keys: Iterable[str], highest: int) -> Any:
    fields: dict[str, Any] = {key: Measure if key == "height" else Annotated[int, Between(1, highest)] for key in keys}
    return create_model(title, __base__=AnyCaseRecord, **fields)


def _stats_of_each_game() -> dict[str, Any]:
    games = {system_of(ruleset).stats_key: ruleset for ruleset in RULESETS.values()}
    return {key: (_stats(key.title(), game.stat_names, limits.STAT) | None, None) for key, game in games.items()}


_OVERRIDES: dict[str, Any] = {
    key: (Annotated[int, Between(*bounds)] | None, None) for key, bounds in OVERRIDE_BOUNDS.items()
}
# A key for the stats of each game, of which a file has one.
Scores: Any = create_model("Scores", __base__=Record, **_stats_of_each_game())
Averages: Any = _stats("Averages", STAT_NAMES, limits.SPECIES_AVERAGE)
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
