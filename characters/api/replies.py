"""The shape of each reply. A key that was never set is left out."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel, Field

from rules.actions import Part
from rules.figures import Label
from rules.health import Condition
from rules.play.results import Rolled

Number = int | float


class CampaignReply(BaseModel):
    name: str
    ruleset: str
    clock: int = Field(description="Seconds of game time.")
    date: str


class Named(BaseModel):
    id: UUID
    name: str


class Listed(Named):
    retired: bool
    readable: bool = Field(description="Whether this token may read the sheet.")


class Page(BaseModel):
    items: list[Listed]
    count: int


class OfASheet(BaseModel, extra="allow"):
    """It describes a part of `sheet --json`, and drops none of it."""


class SheetTerm(OfASheet):
    name: str
    working: str
    value: Number
    label: Label


class SheetFigure(OfASheet):
    value: Number | None
    error: str = ""
    name: str
    unit: str
    label: Label
    formula: str
    terms: list[SheetTerm]


class SheetDamage(OfASheet):
    formula: str
    least: int | None
    most: int | None


class SheetRoll(OfASheet):
    name: str
    chance: Number | None
    damage: SheetDamage | None
    error: str = ""


class SheetHealth(OfASheet):
    """Beside `conditions`, it has only the keys of the character's wound rules."""

    conditions: list[Condition]
    damage_taken: int = 0
    vp_lost: int = 0
    ep_lost: dict[str, Number] = {}
    pace: str = ""
    parts: dict[str, dict[str, int | None]] = {}
    injuries: list[dict[str, int | str]] = []
    disabilities: list[dict[str, int | str]] = []


class SheetReply(Named, OfASheet):
    ruleset: str
    clock: int
    figures: dict[str, SheetFigure]
    rolls: list[SheetRoll]
    health: SheetHealth


class OutcomeReply(BaseModel):
    character: Named
    at: int
    kind: str = Field(description="It is `seen` where a player learns only of someone else's condition.")
    text: str
    part: Part | None = None
    begins: Condition | None = None
    ends: Condition | None = None


class StepReply(BaseModel):
    step: UUID


class EventReply(StepReply):
    outcomes: list[OutcomeReply]
    sheet: SheetReply


class ClockReply(StepReply):
    clock: int
    outcomes: list[OutcomeReply]


@dataclass(frozen=True, kw_only=True)
class RollReply(Rolled):
    """`sentence` tells it, `throws` are the dice, and `workings`, `chance` and `amount` are its working.

    `state` is that of what it offers its targets. Only a GM gets the `step` that paid for it or applied it.
    """

    type: Literal["roll"] = "roll"
    id: UUID
    character: Named
    clock: int
    at: datetime
    secret: bool
    real_dice: bool
    total: float | None
    targets: tuple[str, ...]
    state: str
    step: UUID | None
    text: str


class FeedStep(BaseModel):
    type: Literal["step"]
    id: UUID
    clock: int
    at: datetime
    text: str
    outcomes: list[OutcomeReply]
    undoes: UUID | None


class FeedNote(BaseModel):
    type: Literal["note"]
    id: UUID
    clock: int
    at: datetime
    text: str = Field(description="Markdown.")
    by: str
    secret: bool = Field(description="Not every player may read it.")


class Feed(BaseModel):
    items: list[RollReply | FeedStep | FeedNote]
    cursor: str = Field(description="The next request's `after`.")
    more: bool = Field(description="Whether more is waiting already.")


class Fighter(Named):
    condition: str
    surprised: bool


class Fight(BaseModel):
    round: int
    turn: Named | None
    order: list[Fighter]
