"""The kinds of line in a campaign file. Their keys are the names of columns, and an id is only a label in the file."""

from decimal import Decimal
from typing import Annotated, Any, Self
from uuid import UUID, uuid4

from pydantic import AfterValidator, Field, TypeAdapter, model_validator

from campaign import stored
from characters.exchange.format import belongings, scores
from characters.exchange.format.dates import GameCalendar
from characters.exchange.format.formulas import check_house
from characters.exchange.format.history import EntryFields, SheetChange, Signed, StepFields
from characters.exchange.format.house import HouseSettings, HouseStatValue
from characters.exchange.format.portrait import Picture
from characters.exchange.format.recordings import Course
from characters.exchange.format.schema import Particulars, Versioned
from characters.exchange.format.schema_from_dataclass import mirror
from characters.exchange.format.schema_from_model import Amounts
from characters.exchange.format.states import Number
from characters.exchange.format.values import (
    Ability,
    Between,
    Instant,
    Line,
    LongText,
    Measure,
    Name,
    Points,
    RealTime,
    Record,
    Tally,
    Verbatim,
    at_most,
    one_of,
)
from characters.ledger.edits import COUNTER, EFFECT, ITEM
from characters.models import Encounter, Note, Side
from characters.models.library import Kind
from characters.models.rows import new_row_key
from characters.sheet.systems import system_of
from rules import limits
from rules.calendar import LONGEST_PASS
from rules.play.offers import Offer
from rules.play.results import Rolled
from rules.play.scene import Light
from rules.rulesets import RULESETS


class EffectValue(Record):
    amounts: Amounts
    ends_at: Instant | None


_Score = Annotated[int, Between(1, limits.STAT)]
_Fighters = Annotated[tuple[UUID, ...], Field(max_length=limits.CHARACTERS)]
# All that an undo may write to a character.
_EDITABLE: dict[str, TypeAdapter[Any]] = {
    "parked": TypeAdapter(bool),
    "height": TypeAdapter(Annotated[Measure, AfterValidator(str)]),
    "overrides.body_dp": TypeAdapter(scores.BodyDP | None),
    COUNTER: TypeAdapter(Tally),
    ITEM: TypeAdapter(Tally),
    EFFECT: TypeAdapter(Annotated[EffectValue, AfterValidator(dict)] | None),
    **{f"stats.{key}": TypeAdapter(_Score) for each in RULESETS.values() for key in system_of(each).stat_names},
}
Result: Any = Annotated[mirror(Rolled), AfterValidator(lambda rolled: stored.dump(rolled))]


class CampaignLine(Versioned):
    name: Name
    ruleset_key: Annotated[str, one_of(RULESETS)]
    house_settings: HouseSettings
    calendar_settings: GameCalendar
    clock: Instant
    players_edit_stats: bool
    players_record_wounds: bool
    players_raise_skills: bool = False
    players_apply_rolls: bool = False
    light: Annotated[str, one_of(Light)] = Light.DAY.value
    surroundings: Line = ""
    former_secret_names: list[Name] = []

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        check_house(RULESETS[self.ruleset_key], self.house_settings.rules(), "house_settings")
        return self


class PersonLine(Record):
    """A member of the exported campaign. Only to tell the GM whom to invite."""

    name: Name
    plays: Annotated[list[Name], at_most(limits.CHARACTERS)]


class PlayerLineLine(Record):
    phrase: Verbatim


class RuleChangeLine(Signed):
    clock: Instant
    rule: Line
    before: Verbatim
    after: Verbatim


class SpeciesLine(scores.SpeciesTraits):
    id: UUID
    in_the_book: bool
    playable: bool
    sight_dusk: scores.Percent
    sight_stars: scores.Percent
    sight_night: scores.Percent


class GroupLine(Record):
    id: UUID
    name: Name


class CharacterLine(Particulars):
    id: UUID
    hidden: bool
    shared: bool
    approved: bool
    followed: bool
    is_object: bool
    is_pattern: bool = False
    species: UUID | None = None
    stats: dict[Line, scores.BodyDP]
    house_stats: dict[Name, HouseStatValue] = {}
    overrides: scores.Overridden
    born_at: Instant | None = None


class GroupingLine(Record):
    character: UUID
    group: UUID


class OperatorLine(Record):
    thing: UUID
    character: UUID


class PortraitLine(Record):
    character: UUID
    picture: Picture


class LibraryEntryLine(Record):
    """The library itself checks its values."""

    id: UUID
    kind: Annotated[str, one_of(Kind.values)]
    name: Name
    open_to_players: bool
    values: dict[str, Any]
    creature: UUID | None = None


class CreatureCopyLine(Record):
    character: UUID
    entry: UUID
    copied: dict[Verbatim, dict[Line, Verbatim]]


class Copied(Record):
    """A row's link to the entry that it was copied from, which may have been deleted since."""

    source: UUID | None = None
    copied: dict[str, Any] | None = None


class Keyed(Record):
    """What a row was in the past goes by its key."""

    key: Annotated[Line, AfterValidator(belongings.row_key)] = Field(default_factory=new_row_key)


class SkillLine(belongings.Skill, Copied, Keyed):
    character: UUID


class PowerLine(belongings.Power, Copied, Keyed):
    character: UUID


class ItemLine(belongings.Item, Copied):
    character: UUID | None = None


class CounterLine(belongings.Counter):
    id: UUID
    character: UUID | None = None


class EffectLine(belongings.Effect):
    id: UUID = Field(default_factory=uuid4)
    character: UUID


class ChangeLine(SheetChange):
    character: UUID


class CourseLine(Course):
    character: UUID


class EncounterLine(Record):
    id: UUID
    name: Name
    stage: Annotated[str, one_of(Encounter.Stage.values)]
    round: Number
    turn: UUID | None = None
    acted: _Fighters = ()
    passes_turns: bool = True
    real_dice: bool = False
    after_step: Tally
    made_at: RealTime


class PlannedCreatureLine(Record):
    encounter: UUID
    creature: UUID | None = None
    name: Name
    how_many: Annotated[int, Between(1, limits.COPIES)]
    side: Annotated[str, one_of(Side.values)]
    unready: bool


class CombatantLine(Record):
    """One with no side goes on their usual one."""

    encounter: UUID
    character: UUID
    order: Annotated[Decimal, Between(Decimal("-999999.99"), Decimal("999999.99"), decimals=2)]
    place: Tally
    surprised: bool
    side: Annotated[str, one_of(Side.values)] | None = None
    unready: bool = False
    planned: bool = True


class Turn(Record):
    encounter: UUID
    round: Number
    turn: UUID | None = None
    acted: _Fighters = ()


class StepLine(StepFields):
    id: UUID
    number: Number
    turn_before: Turn | None = None
    undoes: UUID | None = None
    imported: bool


class Edit(Record):
    what: Line
    before: Any = None
    after: Any = None

    @model_validator(mode="after")
    def _is_one_that_the_ledger_makes(self) -> Self:
        kind = next((each for each in (COUNTER, ITEM, EFFECT) if self.what.startswith(each)), self.what)
        if kind not in _EDITABLE:
            raise ValueError(f"what: this is not one of {', '.join(_EDITABLE)}")
        return self.model_copy(
            update={key: _EDITABLE[kind].validate_python(vars(self)[key]) for key in ("before", "after")}
        )


class EntryLine(EntryFields):
    step: UUID
    character: UUID
    edits: list[Edit]


class FormerEntryLine(EntryLine):
    replaced_in: UUID
    was_absent: bool

    def entry_columns(self) -> dict[str, Any]:
        return super().entry_columns() | ({"state": {}} if self.was_absent else {})


class Target(Record):
    id: UUID
    name: Name
    seen: bool


Offered: Any = mirror(
    Offer,
    damage=Points,
    penetration=Ability,
    healing=Points,
    effect_name=Line,
    amounts=Amounts,
    seconds=Annotated[int, Between(1, LONGEST_PASS)] | None,
)


class RollLine(Signed):
    character: UUID
    clock: Instant
    secret: bool
    real_dice: bool
    result: Result
    as_known: Result | None = None
    targets: Annotated[list[Target], at_most(limits.COMBATANTS)] = []
    offer: Offered | None = None
    waits: bool = False
    used_in: UUID | None = None
    sent_in: UUID | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, keys: Any) -> Any:
        """A roll then had a `hit`, whose `points` are an offer's damage."""
        if isinstance(keys, dict) and isinstance(hit := keys.pop("hit", None), dict):
            keys["offer"] = {"damage" if key == "points" else key: hit[key] for key in hit.keys() - {"target"}}
        return keys

    @model_validator(mode="after")
    def _waits_with_an_offer(self) -> Self:
        if not self.offer and (self.waits or self.offer is not None):
            raise ValueError("offer: this needs damage, healing or an effect")
        return self


class NoteLine(Signed):
    id: UUID
    clock: Instant
    text: LongText
    audience: Annotated[str, one_of(Note.Audience.values)]
    pinned: bool
    encounter: UUID | None = None
    by_a_gm: bool
    version: Number
    edited_by_name: Line


class MentionLine(Record):
    note: UUID
    character: UUID
