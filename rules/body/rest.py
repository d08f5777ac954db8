"""EP and VP coming back to a character who rests, worked out for any length of time at once."""

from dataclasses import dataclass

from rules.body.patient import Patient
from rules.body.search import first, multiples, next_multiple
from rules.body.state import Pace
from rules.calendar import MINUTE, ROUND

HOUR_EP_ASLEEP = 15 * MINUTE
HOUR_EP_DAILY = 45 * MINUTE


@dataclass(frozen=True)
class Returned:
    """`hour_ep` is below 0 where catching one's breath cost more than sleep gave back. `at` is the last return."""

    round_ep: int
    hour_ep: int
    at: int

    @property
    def ep(self) -> int:
        return self.round_ep + self.hour_ep


def ep_returned(patient: Patient, start: int, end: int) -> Returned:
    round_ep, round_at = _round_ep(patient, start, end)
    owed = _tens_passed(patient, round_ep)
    if patient.pace == Pace.AWAKE:
        return Returned(round_ep, -owed, round_at)
    period = HOUR_EP_ASLEEP if patient.pace == Pace.ASLEEP or patient.unconscious else HOUR_EP_DAILY
    # Tens are passed far faster than hour EP returns, so until the last ten only the first return can find none lost.
    first_return = next_multiple(period, start)
    idle = not patient.hour_ep and not _tens_passed(patient, _round_ep(patient, start, first_return)[0])
    hour_ep, hour_at = _drain(patient.hour_ep + owed, 1, period, first_return if idle else start, end)
    return Returned(round_ep, hour_ep - owed, max(round_at if round_ep else start, hour_at if hour_ep else start))


def when_returned(patient: Patient, ep: int, end: int) -> int:
    """The instant by which rest will have given back that much EP, or `end` if that comes first."""

    def is_back(at: int) -> bool:
        return ep_returned(patient, patient.now, at).ep >= ep

    return first(is_back, patient.now + 1, end) if is_back(end) else end


def vp_returned(patient: Patient, start: int, end: int) -> tuple[int, int]:
    """How much, and the instant of the last of it."""
    calm_from = _calm_from(patient, start, MINUTE)
    if calm_from >= end:
        return 0, calm_from
    return _drain(patient.vp_lost, patient.profile.house.vp_a_minute, MINUTE, calm_from, end)


def _round_ep(patient: Patient, start: int, end: int) -> tuple[int, int]:
    return _drain(patient.round_ep, patient.profile.house.ep_a_round, ROUND, _calm_from(patient, start, ROUND), end)


def _tens_passed(patient: Patient, returned: int) -> int:
    return patient.round_ep // 10 - (patient.round_ep - returned) // 10


def _calm_from(patient: Patient, start: int, period: int) -> int:
    return start if patient.strained_at is None else max(start, patient.strained_at + period)


def _drain(lost: int, each: int, period: int, after: int, end: int) -> tuple[int, int]:
    returned = min(lost, each * multiples(period, after, end))
    return returned, (after // period - (-returned // each)) * period if returned else after
