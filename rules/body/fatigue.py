"""Spending EP: exertions, rows and hours awake."""

from rules.body.actions import Exert, Returns, SetPace
from rules.body.charts import Effort, describe_row, row_cost, row_effort
from rules.body.patient import Patient
from rules.body.search import first, multiples
from rules.body.state import Pace
from rules.calendar import DAY, HOUR, LONGEST_PASS, ROUND
from rules.figures import Label
from rules.health import Condition, Kind, Outcome, Refused, check_amount
from rules.numbers import show

FREE_HOURS_AWAKE = 8
HOLDING_ROWS = (1, 2, 3)


def exert(patient: Patient, action: Exert) -> None:
    check_amount("EP", action.ep)
    if patient.unconscious:
        raise Refused("An unconscious character cannot exert themselves.")
    if action.in_a_fight:
        _stay_up(patient)
        if not action.ep:
            return
    if action.returns == Returns.HOUR:
        patient.hour_ep += action.ep
    else:
        patient.round_ep += action.ep
    patient.strained_at = patient.now
    if patient.pace == Pace.AWAKE:
        patient.effort = Effort.ENERGETIC
    text = f"Spends {action.ep} {action.returns} EP, leaving {show(patient.ep)} of {patient.profile.ep}."
    patient.tell(Kind.FATIGUE, text)
    _collapse_if_spent(patient)


def _stay_up(patient: Patient) -> None:
    patient.up_until = patient.now + ROUND
    if patient.pace == Pace.ASLEEP:
        set_pace(patient, Pace.DAILY)
        patient.tell(Kind.FATIGUE, "Is woken by the fight.", Label.HOUSE)


def choose_pace(patient: Patient, action: SetPace) -> None:
    check_amount("The row", action.row)
    if patient.unconscious:
        raise Refused("An unconscious character cannot change pace.")
    set_pace(patient, action.pace, action.row)
    text = {
        Pace.DAILY: "Goes about ordinary life, with enough sleep.",
        Pace.ASLEEP: "Goes to sleep.",
        Pace.AWAKE: f"Stays awake on row {action.row}: {describe_row(action.row)}.",
    }[action.pace]
    patient.tell(Kind.FATIGUE, text, Label.HOUSE)
    _collapse_if_spent(patient)


def set_pace(patient: Patient, pace: Pace, row: int = 0) -> None:
    """Ends the old row, even if the new one is the same."""
    patient.round_ep += patient.held_ep
    patient.held_ep = 0
    if pace != patient.pace:
        patient.pace = Pace(pace)
        patient.pace_for = 0
        patient.effort = Effort.RESTING
    patient.row = row if pace == Pace.AWAKE else 0
    patient.row_for = 0
    patient.effort = max(patient.effort, row_effort(patient.row))


def resting(patient: Patient) -> bool:
    return row_effort(patient.row) == Effort.RESTING


def change_of_tiredness(patient: Patient, was_tired: bool) -> list[Outcome]:
    if patient.quiet or patient.tired == was_tired:
        return []
    if patient.tired:
        return [Outcome(patient.now, Kind.CONDITION, "Tired: EP is 0 or less.", begins=Condition.TIRED)]
    return [Outcome(patient.now, Kind.CONDITION, "No longer tired.", ends=Condition.TIRED)]


def stay_awake(patient: Patient, seconds: int) -> int:
    """Pays for the row and then for the hours awake, and gives the EP paid. A collapse may fall only at the end."""
    for_row = _cost_of_row(patient, seconds)
    for_hours = _cost_of_hours(patient, seconds)
    if patient.row:
        _pay_row(patient, for_row, seconds)
    if for_row:
        _collapse_if_spent(patient)
    if for_hours:
        patient.hour_ep += for_hours
        _collapse_if_spent(patient)
    if multiples(HOUR, patient.pace_for, patient.pace_for + seconds):
        patient.effort = row_effort(patient.row)
    patient.pace_for += seconds
    return for_row + for_hours


def next_collapse(patient: Patient) -> int | None:
    """No later than the real one, since EP that returns meanwhile is not counted."""
    return when_spent(patient, max(1, patient.ep + patient.profile.ep)) if patient.row else None


def when_spent(patient: Patient, ep: int) -> int:
    """The instant by which staying awake will have cost that much more."""

    def spent(seconds: int) -> bool:
        return _cost_of_row(patient, seconds) + _cost_of_hours(patient, seconds) >= ep

    # Every hour after the free ones costs something, which bounds the search.
    return patient.now + first(spent, 1, min(LONGEST_PASS, (ep + FREE_HOURS_AWAKE + 1) * HOUR))


def _cost_of_row(patient: Patient, seconds: int) -> int:
    cost, period = row_cost(patient.row)
    return cost * multiples(period, patient.row_for, patient.row_for + seconds)


def _cost_of_hours(patient: Patient, seconds: int) -> int:
    free = FREE_HOURS_AWAKE * HOUR
    hours = multiples(HOUR, max(patient.pace_for, free), patient.pace_for + seconds)
    steady = row_effort(patient.row)
    # Only the hour now under way can have seen more effort than the row's.
    return hours * steady + (patient.effort - steady if hours and patient.pace_for >= free else 0)


def _pay_row(patient: Patient, cost: int, seconds: int) -> None:
    before = patient.row_for
    patient.row_for += seconds
    if patient.row not in HOLDING_ROWS:
        patient.round_ep += cost
        return
    patient.held_ep += cost
    if multiples(DAY, before, patient.row_for):
        each, period = row_cost(patient.row)
        today = each * (patient.row_for % DAY // period)
        patient.hour_ep += patient.held_ep - today
        patient.held_ep = today


def _collapse_if_spent(patient: Patient) -> None:
    if patient.row and patient.ep <= -patient.profile.ep:
        set_pace(patient, Pace.AWAKE)
        patient.tell(Kind.CONDITION, f"Collapses to row 0, with EP at {show(patient.ep)}.", Label.HOUSE)
