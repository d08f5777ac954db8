"""What holds in any fight, whether at the table or in a trial run."""

from collections.abc import Collection
from typing import Any

from rules.body.actions import Exert
from rules.health import Condition, WoundRules
from rules.house import HouseRules

CANNOT_ACT = frozenset({Condition.DEAD, Condition.WRECKED, Condition.DYING, Condition.UNCONSCIOUS})
# The incapacitated still get a turn, but only for minor movements.
CANNOT_FIGHT = CANNOT_ACT | {Condition.INCAPACITATED}


def can_fight(conditions: Collection[Condition]) -> bool:
    return CANNOT_FIGHT.isdisjoint(conditions)


def cost_of_a_round(rules: WoundRules[Any, Any], house: HouseRules, conditions: Collection[Condition]) -> Exert | None:
    """Paid before the round's time passes, by whoever was not surprised in it. Even at 0 it keeps the tired awake."""
    if (house.ep_to_fight or Condition.TIRED in conditions) and Exert in rules.actions and can_fight(conditions):
        return Exert(house.ep_to_fight, cause="Fighting", in_a_fight=True)
    return None
