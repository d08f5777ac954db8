"""The character file. Its key names are public: add to them, and never change one."""

from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from characters.exchange.format import formulas
from characters.exchange.format.belongings import (
    Counter,
    Effect,
    Item,
    Power,
    Skill,
    check_containers,
    powers_from_text,
)
from characters.exchange.format.dates import GameCalendar, GameDate, check_date
from characters.exchange.format.events import AnyEvent, events_of
from characters.exchange.format.history import Happening, SheetChange, check_history
from characters.exchange.format.house import Age, HouseSettings, HouseStatValue
from characters.exchange.format.portrait import Picture
from characters.exchange.format.recordings import Course
from characters.exchange.format.schema_from_model import declared_keys
from characters.exchange.format.scores import BOOK, AnySpecies, BodyDP, Overridden, Scores
from characters.exchange.format.states import check_dates, state_under
from characters.exchange.format.values import (
    Between,
    Instant,
    Line,
    Name,
    Record,
    Tally,
    Text,
    at_most,
    one_of,
    quoted,
)
from characters.models import Character
from characters.models.declarations import declarations
from characters.sheet.systems import system_of
from rules import limits
from rules.calendar import Calendar
from rules.energion.species import HUMAN, Species
from rules.house import HouseRules
from rules.rulesets import DEFAULT_RULESET, RULESETS, Ruleset
from rules.things import THINGS

FORMAT = 2
FILE_RULESETS = {**RULESETS, THINGS.key: THINGS}
# The keys that not every kind of character has. The first is required.
OWN_KEYS = {
    ruleset.characters: (
        system_of(ruleset).stats_key,
        *system_of(ruleset).file_keys,
        *(name for name, each in declarations(Character).items() if each.only_in and each.is_in(ruleset)),
    )
    for ruleset in FILE_RULESETS.values()
}


def _ruleset(keys: dict[str, Any]) -> Ruleset:
    """A file that names none is for the first whose stats it has."""
    if keys.get("ruleset"):
        return FILE_RULESETS[keys["ruleset"]]
    return next((each for each in FILE_RULESETS.values() if keys.get(system_of(each).stats_key)), DEFAULT_RULESET)


class Versioned(Record):
    format: Annotated[int, Between(1, FORMAT)] = FORMAT

    @model_validator(mode="before")
    @classmethod
    def _not_from_the_future(cls, data: Any) -> Any:
        """Said first, since a later format is likely to have keys that this one does not know."""
        written = data.get("format") if isinstance(data, dict) else None
        if isinstance(written, int | Decimal) and written > FORMAT:
            raise ValueError(f"format: {quoted(written)} is later than format {FORMAT}; it needs a newer Musterbook")
        return data


class Particulars(declared_keys(Character)):  # type: ignore[misc]
    """The keys that are columns of a character, under the same names."""


class CharacterFile(Scores, Particulars, Versioned):
    """A Musterbook character. Every instant is in seconds on the file's own clock."""

    schema_address: Text = Field("", alias="$schema")
    ruleset: Annotated[str, one_of(FILE_RULESETS)] | None = None
    campaign: Line = ""
    player: Line = ""
    groups: Annotated[list[Name], at_most(limits.CHARACTERS)] = []
    species: AnySpecies = HUMAN.name
    stats_past_limits: bool = False
    body_dp: BodyDP | None = None
    age: Age | None = None
    born: GameDate | None = None
    skills: Annotated[list[Skill], at_most(limits.SKILLS)] = []
    items: Annotated[list[Item], at_most(limits.ITEMS)] = []
    powers: Annotated[list[Power], at_most(limits.POWERS), BeforeValidator(powers_from_text)] = []
    counters: Annotated[list[Counter], at_most(limits.COUNTERS)] = []
    effects: Annotated[list[Effect], at_most(limits.EFFECTS)] = []
    overrides: Overridden = Overridden()
    house_rules: HouseSettings = HouseSettings()
    house_stats: Annotated[dict[Name, HouseStatValue], Field(max_length=limits.HOUSE_STATS)] = {}
    calendar: GameCalendar | None = None
    clock: Instant = 0
    health: Annotated[Any, state_under(lambda keys: _ruleset(keys).wounds.key)] = None
    masked_causes: dict[Text, Text] = {}
    history: list[Happening] = Field([], fail_fast=True)
    courses: list[Course] = Field([], fail_fast=True)
    changes: list[SheetChange] = Field([], fail_fast=True)
    history_left_out: Tally = 0
    portrait: Picture = None
    events: Annotated[list[AnyEvent], at_most(limits.EVENTS)] = []

    @model_validator(mode="after")
    def _keys_suit_the_ruleset(self) -> Self:
        ruleset = self.rules
        own = OWN_KEYS[ruleset.characters]
        for key in (key for keys in OWN_KEYS.values() for key in keys if key not in own):
            if key in self.model_fields_set:
                raise ValueError(
                    f"{key}: the ruleset {ruleset.key} has no use for this; its own keys are {', '.join(own)}"
                )
        if own[0] not in self.model_fields_set:
            raise ValueError(f"{own[0]}: this is missing, and is required")
        return self

    @model_validator(mode="after")
    def _items_fit_their_containers(self) -> Self:
        check_containers(self.items)
        return self

    @model_validator(mode="after")
    def _events_suit_the_ruleset(self) -> Self:
        allowed = events_of(self.rules.wounds)
        house = self.house
        for index, event in enumerate(self.events):
            if event.do not in allowed:
                reason = f"the ruleset {self.rules.key} has no {event.do}; its events are {', '.join(allowed)}"
                raise ValueError(f"events[{index}].do: {reason}")
            if problem := event.problem_with_dice(house):
                raise ValueError(f"events[{index}].{': '.join(problem)}")
        return self

    @model_validator(mode="after")
    def _stats_suit_the_species(self) -> Self:
        if self.stats is None or self.stats_past_limits:
            return self
        for stat, problem in self.species_rules.problems(dict(self.stats), self.house, self.touched_by_a_god).items():
            raise ValueError(f"stats.{stat}: {problem} Only touched_by_a_god passes that limit")
        return self

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        """An object is passed over, since its cargo may have formulas that are meant for people."""
        if self.rules is not THINGS:
            house = self.house
            formulas.check_house(self.rules, house, "house_rules")
            formulas.check_house_stats(house, self.house_stats)
            formulas.check_formulas(self, house)
        return self

    @model_validator(mode="after")
    def _born_once(self) -> Self:
        if self.born and self.age is not None:
            raise ValueError("age: give either age or born")
        if self.born:
            check_date(self.calendar or Calendar(), self.born, "born")
        return self

    @model_validator(mode="after")
    def _health_follows_from_the_history(self) -> Self:
        check_history(self.history, self.clock, self.rules.wounds.key)
        check_dates(self.state, self.clock, "health")
        if self.history and self.history[-1].state != self.state:
            raise ValueError("health: this is not the last state in history; to set it by hand, take history out")
        return self

    @property
    def rules(self) -> Ruleset:
        return _ruleset(dict(self))

    @property
    def scores(self) -> dict[str, Any]:
        """Its stats, under whichever key its game has for them."""
        key = system_of(self.rules).stats_key
        return {key: self.body_dp} if self.body_dp else dict(getattr(self, key))

    @property
    def species_rules(self) -> Species:
        return BOOK[self.species] if isinstance(self.species, str) else self.species.rules()

    @property
    def state(self) -> Any:
        """Before the events."""
        return self.health or (self.history[-1].state if self.history else self.rules.wounds.state_type())

    @property
    def metres_tall(self) -> Decimal | None:
        height: Decimal | None = self.scores.get("height", self.height)
        return height

    @property
    def house(self) -> HouseRules:
        house: HouseRules = self.house_rules.rules()
        return house
