"""Falling unconscious, dying, and coming round."""

from rules.body import fatigue
from rules.body.healing import when_healed_to
from rules.body.patient import BodyPart, Patient
from rules.body.state import Pace
from rules.calendar import MINUTE
from rules.figures import Label
from rules.health import Condition, Kind


def fall_unconscious(patient: Patient, part: BodyPart, wound: int) -> None:
    patient.unconscious = True
    patient.may_wake_at = patient.now + MINUTE
    fatigue.set_pace(patient, Pace.DAILY)
    patient.tell(Kind.CONDITION, "Falls unconscious.", Label.BOOK, part, wound, begins=Condition.UNCONSCIOUS)


def start_dying(patient: Patient, why: str, part: BodyPart, wound: int) -> None:
    if patient.dying or patient.dead:
        return
    patient.dying = True
    fatigue.set_pace(patient, Pace.DAILY)
    text = f"Dying: {why}. Nothing changes until the GM stabilises them or declares them dead."
    patient.tell(Kind.CONDITION, text, Label.HOUSE, part, wound, begins=Condition.DYING)


def stop_dying(patient: Patient) -> None:
    if patient.dying:
        patient.dying = False
        patient.tell(Kind.CONDITION, "No longer dying.", Label.HOUSE, ends=Condition.DYING)


def wake(patient: Patient, label: Label = Label.BOOK) -> None:
    patient.unconscious = False
    patient.tell(Kind.CONDITION, "Comes round.", label, ends=Condition.UNCONSCIOUS)


def wake_if_able(patient: Patient) -> None:
    if patient.unconscious and patient.now >= patient.may_wake_at and well_enough_to_wake(patient):
        wake(patient)


def well_enough_to_wake(patient: Patient) -> bool:
    if patient.body.score <= 0 or patient.head.score <= 0:
        return False
    return any(all(part.lost <= lost for part, lost in way) for way in _ways_to_wake(patient))


def next_waking(patient: Patient) -> int | None:
    if not patient.unconscious:
        return None
    if patient.now < patient.may_wake_at:
        # That is no later than the real one, which is slow to find.
        return patient.may_wake_at
    if patient.bleeding:
        return patient.now + 1 if well_enough_to_wake(patient) else None
    ready = []
    for way in _ways_to_wake(patient):
        instants = [at for part, lost in way if (at := when_healed_to(patient, part, lost)) is not None]
        if len(instants) == len(way):
            ready.append(max(instants))
    return max(min(ready), patient.now + 1) if ready else None


def _ways_to_wake(patient: Patient) -> tuple[list[tuple[BodyPart, int]], ...]:
    """Each lists the most that some parts may have lost: every score above 0, or Body and Head fully healed."""
    return (
        [(part, part.maximum - 1) for part in patient.parts.values()],
        [(part, min(part.maximum - 1, patient.permanent(part))) for part in (patient.body, patient.head)],
    )
