"""Vehicles and other things: Body DP and nothing else, shielded by the VP of whoever operates them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.actions import Action, AddWound, AmendWound, Heal, Hit, Part, StrikeWound
from rules.armour import through_armour
from rules.body.search import first
from rules.damage import Damage, Wording, correct_wound, mend, take_hit
from rules.dice import Dice
from rules.effects import Effects
from rules.figures import Label
from rules.health import Condition, Kind, Outcome, Pool, Refused, Result, Wound, WoundRules
from rules.items import Item

_WORDING = Wording("Loses {} DP", "Repaired by {}", "There was nothing to repair.")


@dataclass(frozen=True)
class Thing:
    """No effect changes its number, but it can carry cargo and be named "Aflame"."""

    body_dp: int
    effects: Effects = ()
    items: tuple[Item, ...] = ()
    skills: tuple[()] = ()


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
    profile_type = Thing

    def act(self, profile: Thing, state: Damage, action: Action, now: int, dice: Dice) -> Result[Damage]:
        match action:
            case Hit():
                on_its_body = replace(action, part=Part.BODY)
                after, outcomes = take_hit(state, profile.body_dp, on_its_body, now, _WORDING)
            case Heal():
                after, outcomes = mend(state, profile.body_dp, action.points, now, _WORDING)
            case AddWound() | AmendWound() | StrikeWound():
                after, outcomes = correct_wound(state, profile.body_dp, action, now)
            case _:
                raise Refused("An object can only be hit or repaired.")
        was_wrecked = self.conditions(profile, state)
        wrecked = self.conditions(profile, after)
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
