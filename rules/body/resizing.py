"""A change of size, which keeps every wound in proportion."""

from dataclasses import replace
from fractions import Fraction

from rules.body.actions import Resize
from rules.body.patient import BodyPart, Patient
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
    for part in patient.parts.values():
        part.maximum = patient.profile.maxima[part.part]
        part.bludgeoning = round_half_up(part.bludgeoning * ratio)
        part.penetrating = round_half_up(part.penetrating * ratio)
    patient.tell(Kind.NOTE, f"Body DP goes from {old} to {action.body_dp}, and every loss keeps its proportion.")
    for part in patient.parts.values():
        for wound in _fitted(part, [_scaled(wound, ratio) for wound in patient.wounds_of(part)]):
            patient.keep(wound)
            text = f"{part.part.label}: at this size a wound {f'is {describe(wound)}' if wound.left else 'closes'}."
            patient.outcomes.append(patient.news_of(wound, Kind.AMENDED, text, Label.READING))
        settle(patient, part)


def _scaled(wound: Wound, ratio: Fraction) -> Wound:
    points, left, injury, permanent, deadly, bled = (
        round_half_up(amount * ratio)
        for amount in (wound.points, wound.left, wound.injury, wound.permanent, wound.deadly, wound.bled)
    )
    return replace(wound, points=points, left=left, injury=injury, permanent=permanent, deadly=deadly, bled=bled)


def _fitted(part: BodyPart, wounds: list[Wound]) -> list[Wound]:
    """Rounding leaves the wounds a little over or under the part's loss, and the newest make up the difference."""
    room, injuries = part.lost, []
    for wound in wounds:
        injuries.append(min(wound.injury, room))
        room -= injuries[-1]
    fitted = []
    for wound, injury in zip(wounds, injuries, strict=True):
        free = room if wound is wounds[-1] else min(wound.left - wound.injury, room)
        room, left = room - free, injury + free
        permanent, deadly = min(wound.permanent, injury), min(wound.deadly, injury)
        points = max(wound.points, left)
        fitted.append(replace(wound, points=points, left=left, injury=injury, permanent=permanent, deadly=deadly))
    return fitted
