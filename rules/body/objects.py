"""Vehicles and other things: Body DP and nothing else, shielded by the VP of whoever operates them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.actions import Action, AddWound, AmendWound, Heal, Hit, StrikeWound
from rules.armour import through_armour
from rules.body.search import first
from rules.corrections import correct
from rules.dice import Dice
from rules.effects import Effects
from rules.figures import Label
from rules.health import Condition, Kind, Outcome, Pool, Refused, Result, Wound, WoundRules, check_amount
from rules.items import Item
from rules.numbers import count, show


@dataclass(frozen=True)
class Thing:
    """No effect changes its number, but it can carry cargo and be named "Aflame"."""

    body_dp: int
    effects: Effects = ()
    items: tuple[Item, ...] = ()
    skills: tuple[()] = ()


@dataclass(frozen=True)
class Damage:
    wounds: tuple[Wound, ...] = ()
    wounds_taken: int = 0

    @property
    def damage_taken(self) -> int:
        return sum(wound.left for wound in self.wounds)


def share_vp_loss(damage: int, vp_left: Sequence[int]) -> tuple[int, ...]:
    """What each operator loses, when they lose a point each in turn and any who has none left is skipped."""
    total = min(damage, sum(vp_left))
    turns = first(lambda turns: sum(min(vp, turns + 1) for vp in vp_left) > total, 0, max(vp_left, default=0))
    shares = [min(vp, turns) for vp in vp_left]
    with_more = [index for index, vp in enumerate(vp_left) if vp > turns]
    for index in with_more[: total - sum(shares)]:
        shares[index] += 1
    return tuple(shares)


def split_hit(hit: Hit, vp_left: Sequence[int]) -> tuple[tuple[int, ...], Hit]:
    """Each operator's loss of VP, and what is left of the hit for the object itself, which still holds the armour."""
    damage, _ = through_armour(hit, 0)
    shares = share_vp_loss(0 if hit.past_vp else damage, vp_left)
    return shares, replace(hit, damage=hit.damage - sum(shares))


class ObjectRules(WoundRules[Thing, Damage]):
    """Time does nothing to an object. To heal one is to repair it."""

    key = "object"
    actions = (Hit, Heal, AddWound, AmendWound, StrikeWound)
    state_type = Damage

    def act(self, profile: Thing, state: Damage, action: Action, now: int, dice: Dice) -> Result[Damage]:
        match action:
            case Hit():
                after, outcomes = _hit(profile, state, action, now)
            case Heal():
                after, outcomes = _repair(profile, state, action.points, now)
            case AddWound() | AmendWound() | StrikeWound():
                done = correct(state.wounds, state.wounds_taken, action, now, injuries=False)
                after = Damage(done.wounds, done.wounds_taken)
                score = profile.body_dp - after.damage_taken
                outcomes = [Outcome(now, done.kind, done.text, Label.HOUSE, done.wound.number, score)]
            case _:
                raise Refused("An object can only be hit or repaired.")
        was_wrecked, wrecked = self.conditions(profile, state), self.conditions(profile, after)
        if wrecked and not was_wrecked:
            outcomes.append(Outcome(now, Kind.CONDITION, "Wrecked.", Label.HOUSE, begins=Condition.WRECKED))
        if was_wrecked and not wrecked:
            outcomes.append(Outcome(now, Kind.CONDITION, "No longer wrecked.", Label.HOUSE, ends=Condition.WRECKED))
        return Result(after, tuple(outcomes))

    def pass_time(self, profile: Thing, state: Damage, now: int, seconds: int, dice: Dice) -> Result[Damage]:
        return Result(state)

    def conditions(self, profile: Thing, state: Damage) -> tuple[Condition, ...]:
        return (Condition.WRECKED,) if state.damage_taken >= profile.body_dp else ()

    def pools(self, profile: Thing, state: Damage) -> tuple[Pool, ...]:
        return (Pool("Body DP", profile.body_dp, state.damage_taken),)

    def wounds(self, state: Damage) -> tuple[Wound, ...]:
        return state.wounds

    def report(self, profile: Thing, state: Damage) -> dict[str, Any]:
        return {"damage_taken": state.damage_taken}


def _hit(thing: Thing, state: Damage, hit: Hit, now: int) -> tuple[Damage, list[Outcome]]:
    check_amount("Damage", hit.damage)
    damage, steps = through_armour(hit, now)
    if not damage:
        return state, steps or [Outcome(now, Kind.NOTE, "No damage.")]
    wound = Wound(state.wounds_taken + 1, now, damage, damage, hit.cause, type=hit.type)
    after = Damage((*state.wounds, wound), wound.number)
    score = thing.body_dp - after.damage_taken
    text = f"Loses {damage} DP, leaving {show(score)} of {thing.body_dp}."
    return after, [*steps, Outcome(now, Kind.HURT, text, wound=wound.number, score=score)]


def _repair(thing: Thing, state: Damage, points: int, now: int) -> tuple[Damage, list[Outcome]]:
    check_amount("Points", points)
    remaining, outcomes, score = [], [], thing.body_dp - state.damage_taken
    for wound in state.wounds:
        repaired = min(points, wound.left)
        points, score = points - repaired, score + repaired
        if repaired < wound.left:
            remaining.append(replace(wound, left=wound.left - repaired))
        if repaired:
            kind, closed = (Kind.HEALED, replace(wound, left=0)) if repaired == wound.left else (Kind.MENDED, None)
            text = f"Repaired by {count(repaired, 'point')}, to {show(score)} of {thing.body_dp}."
            outcomes.append(Outcome(now, kind, text, Label.HOUSE, wound.number, score, closed=closed))
    nothing = Outcome(now, Kind.NOTE, "There was nothing to repair.", Label.HOUSE)
    return replace(state, wounds=tuple(remaining)), outcomes or [nothing]
