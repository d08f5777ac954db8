"""Bleeding: its rolls, and the blood that they cost."""

from dataclasses import replace
from functools import partial

from rules.actions import DamageType
from rules.body.charts import doubles, sphere
from rules.body.consciousness import start_dying
from rules.body.injury import injury_roll
from rules.body.patient import BodyPart, Patient
from rules.body.search import multiples
from rules.calendar import MINUTE
from rules.figures import Label
from rules.health import Condition, Kind, Wound
from rules.numbers import count, show

CAUSE = "Bleeding"
_SLOWS_WHEN_MADE_BY = 8
_LONGEST_INTERVAL = 60
_BLED_OUT_AT_TIMES_MAXIMUM = -10


def would_bleed(patient: Patient, part: BodyPart) -> bool:
    return part.penetrating > 0 and (part.score < 0 or patient.profile.house.more_blood)


def start(patient: Patient, part: BodyPart, wound: int) -> None:
    text = f"{part.name} starts to bleed{' afresh' if part.bleeding_every else ''}, with a roll each minute."
    patient.set_bleeding(part, 1)
    patient.tell(Kind.CONDITION, text, Label.BOOK, part, wound, begins=Condition.BLEEDING)


def stop(patient: Patient, part: BodyPart, how: str = "stops bleeding") -> None:
    patient.set_bleeding(part, None)
    ends = None if patient.bleeding else Condition.BLEEDING
    patient.tell(Kind.CONDITION, f"{part.name} {how}.", Label.HOUSE, part, source(patient, part), ends=ends)


def slow(patient: Patient, part: BodyPart) -> None:
    """Doubles the interval, and leaves the roll that is already due where it is."""
    interval = 2 * (part.bleeding_every or 1)
    if interval > _LONGEST_INTERVAL:
        stop(patient, part)
        return
    part.bleeding_every = interval
    text = f"{part.name} bleeds more slowly, with a roll every {interval} minutes."
    patient.tell(Kind.NOTE, text, Label.BOOK, part, source(patient, part))


def source(patient: Patient, part: BodyPart) -> int | None:
    """The wound that bleeds: the newest that cut the part, or failing that its newest of any kind."""
    wounds = patient.wounds_of(part)
    for wound in reversed(wounds):
        if wound.type == DamageType.PENETRATING and not _only_blood(wound):
            return wound.number
    return wounds[-1].number if wounds else None


def bled_out(patient: Patient) -> BodyPart | None:
    for part in (patient.body, patient.head):
        if part.score < _BLED_OUT_AT_TIMES_MAXIMUM * part.maximum:
            return part
    return None


def next_roll(patient: Patient) -> int | None:
    waits = [part.minutes_to_roll for part in patient.bleeding]
    return (patient.now // MINUTE + min(waits)) * MINUTE if waits else None


def bleed(patient: Patient, parts: list[BodyPart], start: int) -> None:
    """Counts off the minutes since `start` for the parts that bled then. A roll may fall due only at the end."""
    minutes = multiples(MINUTE, start, patient.now)
    for part in parts if minutes else ():
        part.minutes_to_roll -= minutes
        if part.minutes_to_roll > 0:
            continue
        if would_bleed(patient, part) and not patient.dying:
            _roll(patient, part)
        elif not patient.dying:
            # A new maximum or house rule has taken the reason away.
            stop(patient, part)
        part.minutes_to_roll = part.bleeding_every or 0


def _roll(patient: Patient, part: BodyPart) -> None:
    terms = (
        ("Sphere of Constitution", sphere(patient.profile.constitution)),
        ("Doubles of the DP lost", -doubles(part.lost if part.score < 0 else part.penetrating)),
        ("Base", 10),
        ("Pool from EP and Body", sphere(min(0, patient.ep) + min(0, patient.body.score))),
    )
    wound = source(patient, part)
    margin, faces = patient.save("bleeding", f"Bleeding Roll, {part.name}", terms, part, wound)
    if margin >= _SLOWS_WHEN_MADE_BY:
        slow(patient, part)
    elif margin < 0:
        _lose_blood(patient, part, wound, doubles(-margin), patient.head if 10 in faces else patient.body)


def _lose_blood(patient: Patient, part: BodyPart, wound: int | None, points: int, drained: BodyPart) -> None:
    shares = {part: points} if drained is part else {drained: points - points // 2, part: points // 2}
    losses = [
        (each, loss, _drain(patient, each, loss, wound if each is part else _running_record(patient, each)))
        for each, loss in shares.items()
        if loss
    ]
    for each, loss, record in losses:
        if loss > doubles(patient.profile.resist_death):
            injury_roll(patient, each, record, loss, 0, partial(_own_record, patient, each, record, loss))
    for each, _, record in losses:
        if not each.bleeding_every and would_bleed(patient, each):
            start(patient, each, record)
    if emptied := bled_out(patient):
        why = f"the {emptied.name} is more than ten times its maximum below zero"
        start_dying(patient, why, emptied, patient.wounds_of(emptied)[-1].number)


def _running_record(patient: Patient, part: BodyPart) -> int | None:
    """The record of blood that this part has been losing, if it has had no time to heal since."""
    records = [wound.number for wound in patient.wounds_of(part) if _only_blood(wound) and not wound.injury]
    return records[-1] if records and not part.meter else None


def _drain(patient: Patient, part: BodyPart, loss: int, record: int | None) -> int:
    part.meter = 0
    if record is None:
        record = _open_record(patient, part, loss)
    else:
        _add_blood(patient, patient.wounds[record], loss)
    if not patient.quiet:
        text = f"{part.name} loses {count(loss, 'point')} of blood, leaving {show(part.score)} of {part.maximum}."
        patient.tell(Kind.HURT, text, Label.BOOK, part, record)
    return record


def _own_record(patient: Patient, part: BodyPart, record: int, loss: int) -> int:
    """A wound holds one Injury, and Injuries heal in order of age, so blood that causes one moves to a new record."""
    if patient.wounds[record].left == loss:
        return record
    _add_blood(patient, patient.wounds[record], -loss)
    return _open_record(patient, part, loss)


def _open_record(patient: Patient, part: BodyPart, loss: int) -> int:
    return patient.open_wound(part, loss, loss, DamageType.PENETRATING, CAUSE, bled=loss)


def _add_blood(patient: Patient, wound: Wound, loss: int) -> None:
    patient.keep(
        replace(
            wound,
            points=wound.points + loss,
            left=wound.left + loss,
            bled=wound.bled + loss,
            penetrating=wound.penetrating + loss,
        )
    )


def _only_blood(wound: Wound) -> bool:
    return wound.bled == wound.points
