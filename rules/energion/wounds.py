"""Energion's own wounds: one pool of Damage Points."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules.actions import Action, AddWound, AmendWound, Care, Heal, Hit, StrikeWound
from rules.calendar import DAY
from rules.damage import Damage, Wording, correct_wound, mend, take_hit
from rules.dice import Dice
from rules.energion.character import Character
from rules.energion.figures import damage_points
from rules.energion.in_play import in_play
from rules.figures import Label
from rules.health import Condition, Kind, Outcome, Pool, Refused, Result, Wound, WoundRules
from rules.house import HouseRules
from rules.numbers import show

# The meter gains HE × the house rule's hundredths each second, so at HE 100 one point takes a day.
METER_FOR_A_POINT = 100 * 100 * DAY
_WORDING = Wording("Takes {} damage", "Heals {}", "There was nothing to heal.", " The wound closes.")


@dataclass(frozen=True)
class Profile:
    maximum: int
    healing_rate: int

    @classmethod
    def of(cls, character: Character, house: HouseRules) -> "Profile":
        character = in_play(character, house)
        rate = character.stats["HE"] * int(house.energion_points_a_day * 100)
        return cls(int(damage_points(character).value), int(rate))

    @property
    def unconscious_at(self) -> int:
        """The highest score that is below −10% of the maximum."""
        return -(self.maximum // 10) - 1

    @property
    def dead_at(self) -> int:
        """The highest score that is below −30% of the maximum."""
        return -(3 * self.maximum // 10) - 1

    def condition(self, damage_taken: int) -> Condition | None:
        left = self.maximum - damage_taken
        if left <= self.dead_at:
            return Condition.DEAD
        if left <= self.unconscious_at:
            return Condition.UNCONSCIOUS
        return Condition.INCAPACITATED if left <= 0 else None


@dataclass(frozen=True)
class Health(Damage):
    meter: int = 0
    under_care: bool = False


class OnePool(WoundRules[Profile, Health]):
    key = "one-pool"
    actions = (Hit, Heal, Care, AddWound, AmendWound, StrikeWound)
    state_type = Health
    profile_type = Profile
    state_bounds = {"meter": (0, METER_FOR_A_POINT - 1)}

    def act(self, profile: Profile, state: Health, action: Action, now: int, dice: Dice) -> Result[Health]:
        match action:
            case Hit():
                after, outcomes = _hit(profile, state, action, now)
            case Heal():
                after, outcomes = _mend(profile, state, action.points, now)
            case Care():
                text = "Under care: healing is twice as fast." if action.on else "No longer under care."
                after = replace(state, under_care=action.on)
                outcomes = [Outcome(now, Kind.NOTE, text, Label.HOUSE)]
            case AddWound() | AmendWound() | StrikeWound():
                after, outcomes = _correct(profile, state, action, now)
            case _:
                raise Refused(f"Energion's wound rules have no “{action.do}”.")
        return Result(after, (*outcomes, *_change_of_condition(profile, state, after, now)))

    def pass_time(self, profile: Profile, state: Health, now: int, seconds: int, dice: Dice) -> Result[Health]:
        rate = profile.healing_rate * (2 if state.under_care else 1)
        if not state.wounds or not rate or profile.condition(state.damage_taken) is Condition.DEAD:
            return Result(state)
        due, meter = divmod(state.meter + rate * seconds, METER_FOR_A_POINT)
        after = state
        healed = 0
        outcomes = []
        for points in _milestones(profile, state, due):
            at = now - (state.meter - points * METER_FOR_A_POINT) // rate
            before = after
            after, mended = _mend(profile, before, points - healed, at)
            outcomes += [*mended, *_change_of_condition(profile, before, after, at)]
            healed = points
        return Result(replace(after, meter=meter if after.wounds else 0), tuple(outcomes))

    def conditions(self, profile: Profile, state: Health) -> tuple[Condition, ...]:
        condition = profile.condition(state.damage_taken)
        return (condition,) if condition else ()

    def pools(self, profile: Profile, state: Health) -> tuple[Pool, ...]:
        return (Pool("Damage Points", profile.maximum, state.damage_taken),)

    def thresholds(self, profile: Profile) -> Profile:
        return profile

    def wounds(self, state: Health) -> tuple[Wound, ...]:
        return state.wounds

    def report(self, profile: Profile, state: Health) -> dict[str, Any]:
        return {"damage_taken": state.damage_taken}


def _hit(profile: Profile, state: Health, hit: Hit, now: int) -> tuple[Health, list[Outcome]]:
    """A new wound starts the meter afresh."""
    after, outcomes = take_hit(state, profile.maximum, hit, now, _WORDING)
    return after if after is state else replace(after, meter=0), outcomes


def _correct(
    profile: Profile, state: Health, action: AddWound | AmendWound | StrikeWound, now: int
) -> tuple[Health, list[Outcome]]:
    after, outcomes = correct_wound(state, profile.maximum, action, now)
    return after if after.wounds else replace(after, meter=0), outcomes


def _mend(profile: Profile, state: Health, points: int, at: int) -> tuple[Health, list[Outcome]]:
    after, outcomes = mend(state, profile.maximum, points, at, _WORDING)
    return after if after.wounds else replace(after, meter=0), outcomes


def _milestones(profile: Profile, state: Health, due: int) -> list[int]:
    """The counts of points healed at which a wound closes, the condition changes, or the healing ends."""
    score = profile.maximum - state.damage_taken
    marks = {due, profile.unconscious_at + 1 - score, 1 - score}
    closed = 0
    for wound in state.wounds:
        closed += wound.left
        marks.add(closed)
    return sorted(mark for mark in marks if 0 < mark <= min(due, closed))


def _change_of_condition(profile: Profile, before: Health, after: Health, at: int) -> Iterator[Outcome]:
    condition = profile.condition(after.damage_taken)
    former = profile.condition(before.damage_taken)
    if condition is not former:
        text = {
            None: "Back on their feet: above 0.",
            Condition.INCAPACITATED: "Incapacitated: at 0 or less, only minor movements are possible.",
            Condition.UNCONSCIOUS: f"Unconscious: {show(profile.unconscious_at)} or less is past −10% of the maximum.",
            Condition.DEAD: f"Dead: {show(profile.dead_at)} or less is past −30% of the maximum.",
        }[condition]
        text = f"No longer dead. {text}" if former is Condition.DEAD else text
        yield Outcome(at, Kind.CONDITION, text, begins=condition, ends=former)
