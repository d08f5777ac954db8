"""A long pass of time in a few lines, out of what may be hundreds of rolls."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.health import Kind, Outcome
from rules.numbers import show


def in_brief(outcomes: Sequence[Outcome]) -> tuple[Outcome, ...]:
    """Everything but the rolls, with each part's losses of blood told as one."""
    losses = Counter(each.part for each in outcomes if _is_blood(each))
    last_loss = {each.part: each for each in outcomes if _is_blood(each)}
    kept = []
    for each in outcomes:
        if _is_blood(each) and losses[each.part] > 1:
            if each is last_loss[each.part]:
                kept.append(_all_the_blood(each, losses[each.part]))
        elif each.kind is not Kind.ROLL:
            kept.append(each)
    return tuple(kept or outcomes[-1:])


def _is_blood(outcome: Outcome) -> bool:
    """And not a hit that was written into the pass."""
    has_a_part = outcome.part is not None and outcome.part_score is not None
    return outcome.kind is Kind.HURT and has_a_part and " of blood" in outcome.text


def _all_the_blood(last: Outcome, times: int) -> Outcome:
    assert last.part_score is not None
    # As it was called then, whatever the shape.
    part, _, _ = last.text.partition(" loses ")
    return replace(last, text=f"{part} loses blood {times} times, leaving {show(last.part_score)}.")
