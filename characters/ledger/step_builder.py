"""A step while it is being worked out: each character's state so far, and what has happened to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random, SystemRandom
from typing import Any
from uuid import UUID

from django.db.models import F

from campaign import stored
from campaign.models import User
from characters.ledger.edits import Edit, make_edit, refill
from characters.ledger.turn_order import Order
from characters.models import Character, Counter, Effect, Encounter, Entry, Step
from characters.sheet import Sheet, sheet_with_secrets
from rules import passing
from rules.actions import Action, Hit
from rules.body.actions import LoseVP, Resize
from rules.body.objects import split_hit
from rules.calendar import DAY
from rules.dice import Dice, DiceNeeded
from rules.figures import Label
from rules.health import Condition, Kind, Outcome, Result
from rules.numbers import show

# The faces of real dice: by the id of the character that they are rolled for, then by the dice's name.
Faces = Mapping[str, Mapping[str, Sequence[int]]]


@dataclass(frozen=True)
class Request:
    """Who asks, and the id of the form that they sent. With no `random`, dice that are not given are asked for."""

    by: User
    id: UUID
    faces: Faces = field(default_factory=dict)
    random: Random | None = field(default_factory=SystemRandom)

    def dice_for(self, character: Character) -> Dice:
        return Dice(self.random, self.faces.get(str(character.pk)))


@dataclass
class Pending:
    character: Character
    sheet: Sheet
    dice: Dice
    action: dict[str, Any] = field(default_factory=dict)
    outcomes: list[Outcome] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)

    def take(self, action: dict[str, Any], result: Result[Any]) -> None:
        self.action = self.action or action
        self.sheet = replace(self.sheet, state=result.state)
        self.outcomes += result.outcomes

    def tell(self, outcome: Outcome) -> None:
        self.outcomes = sorted([*self.outcomes, outcome], key=lambda each: each.at)

    def edit(self, what: str, value: Any) -> None:
        self.edits.append(make_edit(self.character, what, value))


class StepBuilder:
    """Reads each character afresh, under the campaign's lock. Nothing here is stored until the ledger does it."""

    def __init__(self, step: Step, request: Request) -> None:
        self.step, self.request, self.campaign = step, request, step.campaign
        self.moved_a_visible_turn = False
        self._pending: dict[UUID, Pending] = {}

    def of(self, character: Character) -> Pending:
        if character.pk not in self._pending:
            self._begin(self.campaign.characters.select_related("species").get(pk=character.pk))
        return self._pending[character.pk]

    def everyone(self, **which: Any) -> list[Pending]:
        found = self.campaign.characters.filter(**which).for_the_rules()
        for character in found:
            if character.pk not in self._pending:
                self._begin(character)
        return [self._pending[character.pk] for character in found]

    def act(self, character: Character, action: Action) -> None:
        pending, asked = self.of(character), {"do": action.do, **stored.dump(action)}
        if isinstance(action, Hit) and character.is_object:
            action = self._after_the_operators(pending, action)
        sheet = pending.sheet
        try:
            result = sheet.ruleset.wounds.act(
                sheet.health.profile, sheet.state, action, self.campaign.clock, pending.dice
            )
        except DiceNeeded as needed:
            needed.whose = character
            raise
        pending.take(asked, result)
        if isinstance(action, Resize) and action.old_body_dp is None:
            pending.edit("overrides.body_dp", action.body_dp)

    def pass_time(self, seconds: int, *, stop_early: bool = True, a_nights_sleep: bool = False) -> None:
        """Stops early if one of the party falls."""
        moving = [each for each in self.everyone(retired=False, parked=False) if not each.sheet.health.is_at_rest]
        party = [
            passing.Member(
                each.character,
                each.sheet.ruleset.wounds,
                each.sheet.health.course,
                each.sheet.state,
                each.dice,
                followed=stop_early and each.character.in_the_party,
            )
            for each in moving
        ]
        passed = passing.pass_together(party, self.campaign.clock, seconds)
        lasted = passed.end - self.campaign.clock
        slept = {
            each.character for each in moving if each.sheet.ruleset.wounds.sleeps_through(each.sheet.state, lasted)
        }
        for each in moving:
            result = passed.results[each.character]
            if result.outcomes or result.state != each.sheet.state:
                each.take({"do": "pass", "seconds": seconds}, result)
        self.step.clock_after = passed.end
        self._end_effects()
        self._grow_older()
        self._refill_counters(slept, a_nights_sleep and lasted == seconds)
        if passed.stopped_by:
            fallen = ", ".join(
                f"{each.character} is {each.sheet.health.word}"
                for each in moving
                if each.character in passed.stopped_by
            )
            early = lasted < seconds
            self.step.remark = f"{'Time stopped early: ' if early else ''}{fallen}. {self.step.remark}".strip()

    def move_turn(self, encounter: Encounter, round: int, turn_id: UUID | None) -> None:
        self.step.turn_before = {
            "encounter": str(encounter.pk),
            "round": encounter.round,
            "turn": encounter.turn_id and str(encounter.turn_id),
        }
        before = Order(encounter).as_players_see_it
        encounter.round, encounter.turn_id = round, turn_id
        encounter.save(update_fields=["round", "turn"])
        self.moved_a_visible_turn = Order(encounter).as_players_see_it != before

    def entries(self) -> list[Entry]:
        return [
            Entry(
                step=self.step,
                character=each.character,
                rules=each.sheet.ruleset.wounds.key,
                action=each.action or {"do": self.step.do},
                edits=each.edits,
                dice=each.dice.used,
                outcomes=[stored.dump(outcome) for outcome in each.outcomes],
                state=stored.dump(each.sheet.state),
            )
            for each in self._pending.values()
            if each.action or each.edits or each.outcomes
        ]

    def _begin(self, character: Character) -> None:
        self._pending[character.pk] = Pending(
            character, sheet_with_secrets(character), self.request.dice_for(character)
        )

    def _end_effects(self) -> None:
        """They end by themselves; this only tells of it."""
        span = {"ends_at__gt": self.step.clock_before, "ends_at__lte": self.step.clock_after}
        for effect in Effect.objects.filter(character__campaign=self.campaign, **span).select_related("character"):
            if effect.secret:
                self.step.remark = f"{self.step.remark} {effect} has ended for {effect.character}.".strip()
            else:
                self.of(effect.character).tell(
                    Outcome(effect.ends_at or 0, Kind.CONDITION, f"{effect} ends.", Label.HOUSE)
                )

    def _grow_older(self) -> None:
        for each in self.everyone(retired=False, born_at__isnull=False) if self.campaign.house.aging else ():
            for outcome in each.sheet.new_ages(self.step.clock_after):
                each.tell(outcome)

    def _refill_counters(self, slept: set[Character], party_slept: bool) -> None:
        """After a night's sleep, or a day or more of ordinary life, which has one in it."""
        a_day = self.step.clock_after - self.step.clock_before >= DAY
        on_the_clock = self.campaign.characters.filter(retired=False, parked=False)
        low = Counter.objects.filter(character__in=on_the_clock, refills=True, value__lt=F("maximum"))
        for counter in low.select_related("character"):
            assert counter.character is not None
            pending = self.of(counter.character)
            sleepless = pending.sheet.ruleset.wounds.is_kept_awake(pending.sheet.state)
            rested = (
                pending.character in slept
                or (party_slept and pending.character.in_the_party)
                or (a_day and not sleepless)
            )
            if rested and not {Condition.DEAD, Condition.DYING} & set(pending.sheet.health.conditions):
                pending.edits.append(refill(counter))
                pending.tell(
                    Outcome(self.step.clock_after, Kind.NOTE, f"{counter} refills to {counter.value}.", Label.HOUSE)
                )

    def _after_the_operators(self, thing: Pending, hit: Hit) -> Hit:
        operators = [self.of(each.character) for each in thing.character.operators.filter(character__retired=False)]
        living = [each for each in operators if Condition.DEAD not in each.sheet.health.conditions]
        shares, rest = split_hit(hit, [each.sheet.health.vp_left for each in living])
        for each, share in zip(living, shares, strict=True):
            if share:
                self.act(each.character, LoseVP(share, f"Operating {thing.character}"))
        if sum(shares):
            text = f"Its operators' VP takes {show(sum(shares))}."
            thing.outcomes.append(Outcome(self.campaign.clock, Kind.FATIGUE, text))
        return rest
