"""Those who operate an object shield it with their VP."""

from typing import TYPE_CHECKING

from rules.actions import Hit
from rules.body.actions import LoseVP
from rules.body.objects import split_hit
from rules.health import Condition, Kind, Outcome
from rules.numbers import show

if TYPE_CHECKING:
    from characters.ledger.step_builder import Pending, StepBuilder


def share_with_operators(builder: "StepBuilder", thing: "Pending", hit: Hit) -> Hit:
    """Takes their shares off their VP, and gives what is left of the hit."""
    in_play = thing.character.operators.filter(character__retired=False).select_related("character")
    operators = builder.of_each(each.character for each in in_play)
    living = [each for each in operators if Condition.DEAD not in each.sheet.health.conditions]
    shares, rest = split_hit(hit, [each.sheet.health.vp_left for each in living])
    for each, share in zip(living, shares, strict=True):
        if share:
            builder.act(each.character, LoseVP(share, f"Operating {thing.character}"))
    if sum(shares):
        text = f"Its operators' VP takes {show(sum(shares))}."
        thing.outcomes.append(Outcome(builder.campaign.clock, Kind.FATIGUE, text))
    return rest
