"""A change of size, which keeps every wound in proportion."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.body.actions import Resize
from rules.body.patient import BodyPart, Patient
from rules.body.points import holding
from rules.body.treatment import settle
from rules.corrections import describe
from rules.figures import Label
from rules.health import Kind, Refused, Wound, check_amount
from rules.numbers import round_half_up


def resize(patient: Patient, action: Resize) -> None:
    old = patient.profile.body_dp if action.old_body_dp is None else action.old_body_dp
    check_amount("Body DP", action.body_dp, lowest=1)
    if old < 1:
        raise Refused("The old Body DP must be at least 1.")
    ratio = Fraction(action.body_dp, old)
    patient.profile = replace(patient.profile, body_dp=action.body_dp)
    resized = {part: _resized(patient, part, ratio) for part in patient.parts.values()}
    for part, wounds in resized.items():
        part.maximum = patient.profile.maxima[part.part]
        for wound in wounds:
            patient.keep(wound)
    patient.tell(Kind.NOTE, f"Body DP goes from {old} to {action.body_dp}, and every loss keeps its proportion.")
    for part, wounds in resized.items():
        for wound in wounds:
            text = f"{part.name}: at this size a wound {f'is {describe(wound)}' if wound.left else 'closes'}."
            patient.outcomes.append(patient.news_of(wound, Kind.AMENDED, text, Label.READING))
        settle(patient, part)


def _resized(patient: Patient, part: BodyPart, ratio: Fraction) -> list[Wound]:
    penetrating = round_half_up(part.penetrating * ratio)
    lost = penetrating + round_half_up(part.bludgeoning * ratio)
    return holding(_fitted(lost, [_scaled(wound, ratio) for wound in patient.wounds_of(part)]), penetrating)


def _scaled(wound: Wound, ratio: Fraction) -> Wound:
    amounts = ("points", "left", "injury", "permanent", "deadly", "bled", "penetrating")
    scaled: dict[str, Any] = {name: round_half_up(getattr(wound, name) * ratio) for name in amounts}
    return replace(wound, **scaled)


def _fitted(lost: int, wounds: list[Wound]) -> list[Wound]:
    """Rounding leaves the wounds a little over or under the part's loss, and the newest make up the difference."""
    room = lost
    injuries = []
    for wound in wounds:
        injuries.append(min(wound.injury, room))
        room -= injuries[-1]
    fitted = []
    for wound, injury in zip(wounds, injuries, strict=True):
        free = room if wound is wounds[-1] else min(wound.left - wound.injury, room)
        room -= free
        left = injury + free
        permanent = min(wound.permanent, injury)
        deadly = min(wound.deadly, injury)
        points = max(wound.points, left)
        fitted.append(replace(wound, points=points, left=left, injury=injury, permanent=permanent, deadly=deadly))
    return fitted
