"""Wounds against a single maximum, with no parts and no dice, as Energion's own rules and objects keep them."""

from dataclasses import dataclass, replace
from typing import TypeVar

from rules.actions import AddWound, AmendWound, Hit, StrikeWound
from rules.armour import through_armour
from rules.corrections import correct
from rules.figures import Label
from rules.health import Kind, Outcome, Wound, check_amount
from rules.numbers import count, show


@dataclass(frozen=True)
class Damage:
    wounds: tuple[Wound, ...] = ()
    wounds_taken: int = 0

    @property
    def damage_taken(self) -> int:
        return sum(wound.left for wound in self.wounds)


@dataclass(frozen=True)
class Wording:
    """The amount goes in the braces of `hurt` and `mended`. `closed` is said after a wound's last point."""

    hurt: str
    mended: str
    nothing_to_mend: str
    closed: str = ""


State = TypeVar("State", bound=Damage)


def take_hit(state: State, maximum: int, hit: Hit, now: int, wording: Wording) -> tuple[State, list[Outcome]]:
    check_amount("Damage", hit.damage)
    damage, steps = through_armour(hit, now)
    if not damage:
        return state, steps or [Outcome(now, Kind.NOTE, "No damage.")]
    wound = Wound(state.wounds_taken + 1, now, damage, damage, hit.cause, hit.part, hit.type)
    after = replace(state, wounds=(*state.wounds, wound), wounds_taken=wound.number)
    score = maximum - after.damage_taken
    text = f"{wording.hurt.format(damage)}, leaving {show(score)} of {maximum}."
    return after, [*steps, Outcome(now, Kind.HURT, text, wound=wound.number, score=score)]


def mend(state: State, maximum: int, points: int, at: int, wording: Wording) -> tuple[State, list[Outcome]]:
    """The oldest wound heals first."""
    check_amount("Points", points)
    still_open = []
    outcomes = []
    score = maximum - state.damage_taken
    for wound in state.wounds:
        healed = min(points, wound.left)
        points -= healed
        score += healed
        if healed < wound.left:
            still_open.append(replace(wound, left=wound.left - healed))
        if healed:
            closed = replace(wound, left=0) if healed == wound.left else None
            kind, closing = (Kind.HEALED, wording.closed) if closed else (Kind.MENDED, "")
            text = f"{wording.mended.format(count(healed, 'point'))}, to {show(score)} of {maximum}.{closing}"
            outcomes.append(Outcome(at, kind, text, Label.HOUSE, wound.number, score, closed=closed))
    after = replace(state, wounds=tuple(still_open))
    return after, outcomes or [Outcome(at, Kind.NOTE, wording.nothing_to_mend, Label.HOUSE)]


def correct_wound(
    state: State, maximum: int, action: AddWound | AmendWound | StrikeWound, now: int
) -> tuple[State, list[Outcome]]:
    done = correct(state.wounds, state.wounds_taken, action, now, injuries=False)
    after = replace(state, wounds=done.wounds, wounds_taken=done.wounds_taken)
    return after, [Outcome(now, done.kind, done.text, Label.HOUSE, done.wound.number, maximum - after.damage_taken)]
