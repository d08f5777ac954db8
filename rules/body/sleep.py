"""Dropping off when tired, and getting up again."""

from rules.body import fatigue, rest
from rules.body.patient import Patient
from rules.body.search import first, next_multiple
from rules.body.state import Pace
from rules.calendar import LONGEST_PASS, NIGHT, ROUND
from rules.figures import Label
from rules.health import Kind
from rules.numbers import show

SLEEP_SAVE = "sleep_save"


def sleep_on(patient: Patient, seconds: int) -> None:
    """Any nights that end inside these seconds are ones after which the sleeper was sure to drop off again."""
    patient.pace_for = (patient.pace_for + seconds) % NIGHT
    drops_off_again = patient.now % ROUND == 0 and patient.tired and _target(patient) < 1
    if patient.pace_for == 0 and (not drops_off_again or patient.dice.rolled_ahead(SLEEP_SAVE)):
        fatigue.set_pace(patient, Pace.DAILY)
        patient.tell(Kind.CONDITION, "Gets up after a full sleep.", Label.HOUSE)


def fight_sleep(patient: Patient) -> None:
    """A save whose result is certain is not rolled, so that years of them cost nothing."""
    if patient.now % ROUND or not patient.tired or not _may_drop_off(patient) or patient.now <= patient.up_until:
        return
    profile = patient.profile
    target = _target(patient)
    if 1 <= target < 100 or patient.dice.rolled_ahead(SLEEP_SAVE):
        terms = (("Willpower", profile.willpower), ("Constitution", profile.constitution), ("Penalty", patient.penalty))
        margin, _ = patient.save(SLEEP_SAVE, "Save against sleep", terms, on_d100=True)
        text = "Falls asleep." if margin < 0 else ""
    else:
        text = f"Falls asleep: no d100 can be {show(target)} or less." if target < 1 else ""
    if text:
        fatigue.set_pace(patient, Pace.ASLEEP)
        patient.tell(Kind.CONDITION, text)


def next_save(patient: Patient) -> int | None:
    """No later than the next save that could fail, since rest and healing meanwhile only make it easier."""
    if not (patient.tired or patient.pace == Pace.AWAKE) or not _may_drop_off(patient):
        return None
    headroom = _target(patient) - min(0, patient.ep) - 99
    ep_to_spare = patient.ep + (0 if patient.dice.rolled_ahead(SLEEP_SAVE) else max(0, headroom))
    if ep_to_spare <= 0:
        return next_multiple(ROUND, patient.now)
    return next_multiple(ROUND, fatigue.when_spent(patient, ep_to_spare) - 1) if patient.pace == Pace.AWAKE else None


def next_rising(patient: Patient) -> int | None:
    """The end of the first night after which the sleeper might stay up."""
    if patient.pace != Pace.ASLEEP:
        return None
    morning = patient.now + NIGHT - patient.pace_for
    hopeless_by = -patient.ep - patient.profile.willpower - patient.profile.constitution
    if hopeless_by < 0 or morning % ROUND or patient.dice.rolled_ahead(SLEEP_SAVE):
        return morning

    def has_a_chance(nights: int) -> bool:
        return rest.ep_returned(patient, patient.now, morning + nights * NIGHT).ep > hopeless_by

    return morning + first(has_a_chance, 0, LONGEST_PASS // NIGHT) * NIGHT


def _may_drop_off(patient: Patient) -> bool:
    return not patient.unconscious and patient.pace != Pace.ASLEEP and fatigue.resting(patient)


def _target(patient: Patient) -> int:
    return patient.profile.willpower + patient.profile.constitution + patient.penalty
