"""A step while it is being worked out: each character's state so far, and what has happened to them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any
from uuid import UUID

from campaign import stored
from campaign.access import Viewer
from characters.ledger import hits
from characters.ledger.dice import RANDOM_DICE, DiceSource, asking
from characters.ledger.edits import Edit, set_column, set_counter, set_effect, set_quantity
from characters.ledger.moves import dump_action, dump_moves, marked
from characters.ledger.operators import share_with_operators
from characters.ledger.turn_order import Order
from characters.models import Character, Counter, Effect, Encounter, Entry, Item, Step
from characters.sheet import Sheet, sheets_with_secrets
from rules.actions import Action, Hit
from rules.body.actions import Resize
from rules.dice import Dice
from rules.health import Outcome, Refused, Result
from rules.replaying import Move, is_needless

if TYPE_CHECKING:
    from characters.ledger.rewriting import Rewrite


@dataclass(eq=False)
class Pending:
    """One character's part in the step. `columns`, `counters` and `rows` are those that it has changed.

    `as_time_began` is their sheet once they had their orders, if time has passed for them.
    """

    character: Character
    sheet: Sheet
    dice: Dice
    action: dict[str, Any] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    columns: set[str] = field(default_factory=set)
    counters: list[Counter] = field(default_factory=list)
    rows: list[Item | Effect] = field(default_factory=list)
    effects_gone: list[Effect] = field(default_factory=list)
    as_time_began: Sheet | None = None
    sheet_before: Sheet = field(init=False)

    def __post_init__(self) -> None:
        self.sheet_before = self.sheet

    def take(self, action: dict[str, Any], result: Result[Any]) -> None:
        self.action = self.action or action
        self.sheet = replace(self.sheet, state=result.state)
        self.outcomes += result.outcomes

    def tell(self, outcome: Outcome) -> None:
        self.outcomes = sorted([*self.outcomes, outcome], key=lambda each: each.at)

    def edit(self, what: str, value: Any) -> None:
        self.edits.append(set_column(self.character, what, value))
        self.columns.add(what.partition(".")[0])

    def edit_counter(self, counter: Counter, value: int) -> None:
        self.edits.append(set_counter(counter, value))
        self.counters.append(counter)

    def edit_item(self, item: Item, quantity: int) -> None:
        self.edits.append(set_quantity(item, quantity))
        self.rows.append(item)

    def edit_effect(self, effect: Effect, value: dict[str, Any] | None) -> None:
        self.edits.append(set_effect(effect, value))
        (self.rows if value else self.effects_gone).append(effect)

    def entry(self, step: Step) -> Entry:
        return Entry(
            step=step,
            character=self.character,
            rules=self.sheet.ruleset.wounds.key,
            action=marked(self.action or {"do": step.do}, self.moves),
            moves=dump_moves(self.sheet.ruleset.wounds, self.moves),
            edits=self.edits,
            dice=self.dice.used,
            outcomes=[stored.dump(outcome) for outcome in self.outcomes],
            state=stored.dump(self.sheet.state),
            seen_as=self._seen_as(),
        )

    def _seen_as(self) -> str:
        """It is decided now, so that revealing someone later tells nothing of their past."""
        if not (self.character.in_the_party and self.character.in_plain_sight):
            return ""
        word = self.sheet.health.wound_word
        return "" if word == self.sheet_before.health.wound_word else word


class StepBuilder:
    """Reads each character afresh, and writes nothing. So a preview is a step that is never stored.

    `cast` is everyone whom the step may touch. A preview narrows it.
    """

    def __init__(self, viewer: Viewer, do: str, dice: DiceSource = RANDOM_DICE) -> None:
        self.campaign = viewer.campaign
        self.dice = dice
        self.cast = self.campaign.characters.all()
        self.step = Step(
            campaign=self.campaign,
            do=do,
            by=viewer.person,
            by_name=viewer.person.username,
            clock_before=self.campaign.clock,
            clock_after=self.campaign.clock,
        )
        self.moved_encounter: Encounter | None = None
        self.moved_a_visible_turn = False
        self.rewrites: list[Rewrite] = []
        self._pending: dict[UUID, Pending] = {}

    def begin_with(self, character: Character, sheet: Sheet) -> Pending:
        """For one whom the operation has just read under the lock."""
        self._pending[character.pk] = Pending(character, sheet, self.dice.dice_for(character))
        return self._pending[character.pk]

    def of(self, character: Character) -> Pending:
        [pending] = self.of_each([character])
        return pending

    def of_each(self, characters: Iterable[Character]) -> list[Pending]:
        """In the same few queries, however many they are."""
        ids = [each.pk for each in characters]
        if missing := [pk for pk in ids if pk not in self._pending]:
            self._begin(list(self.campaign.characters.filter(pk__in=missing).select_related("species")))
        return [self._pending[pk] for pk in ids if pk in self._pending]

    def everyone(self, **which: Any) -> list[Pending]:
        found = list(self.cast.filter(**which).select_related("species"))
        self._begin([each for each in found if each.pk not in self._pending])
        return [self._pending[each.pk] for each in found]

    def as_they_stand(self, **which: Any) -> list[Character]:
        """The characters alone, with this step's edits. Their sheets cost far more, and few may be needed."""
        return [
            self._pending[each.pk].character if each.pk in self._pending else each for each in self.cast.filter(**which)
        ]

    @property
    def in_hand(self) -> list[Pending]:
        """Those whose sheets have been read so far."""
        return list(self._pending.values())

    def state_of(self, character: Character) -> Any:
        return self._pending[character.pk].sheet.state if character.pk in self._pending else character.state

    def act(self, character: Character, action: Action, *, past_armour: bool = False) -> None:
        """A hit meets what its target wears, and is a surprise attack if they are surprised."""
        pending = self.of(character)
        sheet = pending.sheet
        if isinstance(action, Hit):
            landed = hits.as_it_lands(action, sheet, past_armour=past_armour, surprised=character.pk in self.surprised)
            self.step.remark = f"{self.step.remark} {hits.secret_in(action, landed, sheet)}".strip()
            action = landed
        asked = dump_action(action)
        if isinstance(action, Hit) and character.is_object:
            action = share_with_operators(self, pending, action)
        now = self.step.clock_after
        with asking(character):
            result = sheet.ruleset.wounds.act(sheet.health.profile, sheet.state, action, now, pending.dice)
        pending.take(asked, result)
        worn = hits.worn_by(sheet) if isinstance(action, Hit) else None
        after = now - self.step.clock_before
        pending.moves.append(Move(action, sheet.health.profile, after, worn=worn, past_armour=past_armour))
        if isinstance(action, Resize) and action.old_body_dp is None:
            pending.edit("overrides.body_dp", action.body_dp)

    def order(self, character: Character, action: Action) -> None:
        """One that is needless or refused is kept too, since a correction may change that."""
        pending = self.of(character)
        moves = [*pending.moves, Move(action, pending.sheet.health.profile, is_order=True)]
        if not is_needless(action, pending.sheet.state):
            with suppress(Refused):
                self.act(character, action)
        pending.moves = moves

    def move_turn(self, encounter: Encounter, round: int, turn_id: UUID | None, acted: list[str]) -> None:
        self.step.turn_before = {
            "encounter": str(encounter.pk),
            "round": encounter.round,
            "turn": encounter.turn_id and str(encounter.turn_id),
            "acted": encounter.acted,
        }
        before = Order(encounter).as_players_see_it
        encounter.round = round
        encounter.turn_id = turn_id
        encounter.acted = acted
        self.moved_encounter = encounter
        self.moved_a_visible_turn = Order(encounter).as_players_see_it != before

    def touched(self) -> list[Pending]:
        """Those who get an entry. A summary shows the first few, so a pass puts those with news and the party first."""
        touched = [each for each in self.in_hand if each.action or each.moves or each.edits or each.outcomes]
        if self.step.moved_the_clock:
            touched.sort(key=_least_news_last)
        return touched

    @cached_property
    def surprised(self) -> set[UUID]:
        return hits.surprised_in(self.campaign)

    def _begin(self, characters: list[Character]) -> None:
        for character, sheet in zip(characters, sheets_with_secrets(characters), strict=True):
            self.begin_with(character, sheet)


def _least_news_last(pending: Pending) -> tuple[bool, ...]:
    character = pending.character
    takes_a_turn_for_the_worse = any(outcome.begins for outcome in pending.outcomes)
    return not pending.outcomes, character.is_npc, not takes_a_turn_for_the_worse, not character.in_the_party
