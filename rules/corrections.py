"""Putting the wound records right by hand. Each wound system then brings its own totals into line."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from rules.actions import AddWound, AmendWound, StrikeWound
from rules.health import Kind, Refused, Wound, check_amount
from rules.numbers import count


@dataclass(frozen=True)
class Correction:
    """`wound` is the record as it now reads, or as it last read if struck out. `change` is in points lost."""

    wounds: tuple[Wound, ...]
    wounds_taken: int
    wound: Wound
    change: int
    kind: Kind
    text: str


def correct(
    wounds: Sequence[Wound], wounds_taken: int, action: AddWound | AmendWound | StrikeWound, now: int, *, injuries: bool
) -> Correction:
    """`injuries` says whether these wound rules have any."""
    if isinstance(action, AddWound):
        new = _added(action, wounds_taken + 1, now)
        _check(new, injuries, dated_ahead=new.taken_at > now)
        text = f"A wound is written in: {describe(new)}."
        return Correction(_by_date([*wounds, new]), new.number, new, new.left, Kind.ADDED, text)

    old = next((wound for wound in wounds if wound.number == action.number), None)
    if old is None:
        raise Refused(f"There is no open wound numbered {action.number}.")
    if isinstance(action, StrikeWound):
        others = tuple(wound for wound in wounds if wound is not old)
        return Correction(others, wounds_taken, old, -old.left, Kind.STRUCK, f"A wound is struck out: {describe(old)}.")

    new = _amended(old, action)
    _check(new, injuries, dated_ahead=new.taken_at > max(now, old.taken_at))
    amended = _by_date([new if wound is old else wound for wound in wounds])
    change = f"from {describe(old)} to {describe(new)}" if describe(old) != describe(new) else "with the same points"
    return Correction(amended, wounds_taken, new, new.left - old.left, Kind.AMENDED, f"A wound is amended, {change}.")


def describe(wound: Wound) -> str:
    inner = {"Injury": wound.injury, "Permanent": wound.permanent, "Deadly": wound.deadly}
    nested = ", ".join(f"{points} {name}" for name, points in inner.items() if points)
    return count(wound.left, "point") + (f" ({nested})" if nested else "")


def _added(action: AddWound, number: int, now: int) -> Wound:
    taken_at = now if action.taken_at is None else action.taken_at
    wound = Wound(number, taken_at, action.points, action.points, action.cause, action.part, action.type)
    wound = replace(wound, injury=action.injury, permanent=action.permanent, deadly=action.deadly)
    return replace(wound, severity=wound.severity_now)


def _amended(old: Wound, action: AmendWound) -> Wound:
    typed = {each.name: value for each in fields(action) if (value := getattr(action, each.name)) is not None}
    left = typed.pop("points", old.left)
    points = old.points + left - old.left
    new = replace(old, left=left, points=points, bled=min(old.bled, points), **typed)
    return new if new.severity_now is old.severity_now else replace(new, severity=new.severity_now)


def _check(wound: Wound, injuries: bool, dated_ahead: bool) -> None:
    check_amount("A wound's points", wound.left, lowest=1)
    if dated_ahead:
        raise Refused("A wound cannot be dated later than the campaign's clock.")
    if not injuries and (wound.injury or wound.permanent or wound.deadly):
        raise Refused("These wound rules have no Injuries.")
    if min(wound.injury, wound.permanent, wound.deadly) < 0:
        raise Refused("Injury, Permanent and Deadly points cannot be below 0.")
    if wound.injury > wound.left:
        raise Refused(f"The Injury lies inside the wound, so it can have at most {count(wound.left, 'point')}.")
    if wound.permanent > wound.injury:
        raise Refused(f"Permanent points lie inside the Injury, so there can be at most {wound.injury}.")
    if wound.deadly > wound.permanent:
        raise Refused(f"Deadly points lie inside the Permanent ones, so there can be at most {wound.permanent}.")


def _by_date(wounds: list[Wound]) -> tuple[Wound, ...]:
    return tuple(sorted(wounds, key=lambda wound: wound.taken_at))
