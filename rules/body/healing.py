"""Healing as time passes, told as one outcome for each wound and Injury however long the pass."""

from collections import defaultdict

from rules.body.mending import Mending, may_pay_between
from rules.body.patient import BodyPart, Patient
from rules.calendar import LONGEST_PASS
from rules.figures import Label
from rules.health import Kind, Outcome, Wound
from rules.numbers import count, show


class Healing:
    def __init__(self, patient: Patient) -> None:
        self._patient = patient
        self._points: dict[tuple[int, bool], int] = defaultdict(int)
        self._latest: dict[tuple[int, bool], Outcome] = {}

    @property
    def outcomes(self) -> list[Outcome]:
        return list(self._latest.values())

    def run(self, start: int) -> None:
        """Runs every meter from `start` up to the patient's present."""
        patient = self._patient
        end = patient.now
        gain = _rate(patient) * (end - start)
        readings = {part: part.meter + gain for part in patient.parts.values() if part.bludgeoning or part.penetrating}
        healing = [
            part
            for part, reading in readings.items()
            if may_pay_between(part.meter, reading, patient.profile.house) and part.lost > patient.permanent(part)
        ]
        if healing:
            self._pay(healing, start, end)
        patient.now = end
        for part, reading in readings.items():
            part.meter = reading

    def _pay(self, hurt: list[BodyPart], start: int, end: int) -> None:
        """As far as the last point that heals by `end`."""
        patient = self._patient
        before = dict(patient.wounds)
        # A trial run finds when each wound last changes; the real one stops there, to tell the scores of that instant.
        news: dict[int, list[tuple[int, bool]]] = {}
        for part in hurt:
            trial = _mended(patient, part, end - start)
            for of_injury, readings in ((True, trial.injury_healed_at), (False, trial.loss_healed_at)):
                for number, reading in readings.items():
                    news.setdefault(start + _seconds_to(patient, part, reading), []).append((number, of_injury))
        patient.now = start
        for at in sorted(news):
            changed = {wound.number: wound for part in hurt for wound in _heal(patient, part, at - patient.now)}
            patient.now = at
            for number, of_injury in news[at]:
                self._tell(before[number], changed[number], of_injury)

    def _tell(self, before: Wound, after: Wound, of_injury: bool) -> None:
        patient = self._patient
        key = (after.number, of_injury)
        self._points[key] += before.injury - after.injury if of_injury else before.left - after.left
        self._latest.pop(key, None)
        if of_injury:
            part = patient.parts[after.part]
            text = _injury_text(part.name, after, self._points[key])
            self._latest[key] = patient.outcome(Kind.INJURY_MENDED, text, Label.HOUSE, part, after.number)
        else:
            self._latest[key] = healing_news(patient, after, self._points[key])


def healing_news(patient: Patient, wound: Wound, points: int) -> Outcome:
    part = patient.parts[wound.part]
    remains = f", leaving {wound.left}" if wound.left else " and closes"
    healed = f"{part.name}: a wound heals {count(points, 'point')}{remains}."
    return patient.news_of(wound, Kind.MENDED, f"{healed} The score is {show(part.score)} of {part.maximum}.")


def when_healed_to(patient: Patient, part: BodyPart, lost: int) -> int | None:
    """The instant at which the part will have lost no more than this. None if it bleeds, or never will."""
    if part.lost <= lost:
        return patient.now
    if patient.bleeding or patient.permanent(part) > lost or not _rate(patient):
        return None
    mending = _mended(patient, part, LONGEST_PASS, down_to=lost)
    if mending.lost > lost:
        # Further off than any one pass, so the end of the longest serves as a time to look again.
        return patient.now + LONGEST_PASS
    return patient.now + _seconds_to(patient, part, max(mending.loss_healed_at.values()))


def _rate(patient: Patient) -> int:
    return patient.profile.constitution * (2 if patient.under_care else 1)


def _seconds_to(patient: Patient, part: BodyPart, reading: int) -> int:
    return -((part.meter - reading) // _rate(patient))


def _mended(patient: Patient, part: BodyPart, seconds: int, down_to: int = 0) -> Mending:
    mending = Mending(part.meter, patient.wounds_of(part), patient.profile.house, down_to)
    mending.run(part.meter + _rate(patient) * seconds)
    return mending


def _heal(patient: Patient, part: BodyPart, seconds: int) -> list[Wound]:
    mending = _mended(patient, part, seconds)
    part.meter = mending.meter
    wounds = mending.wounds()
    for wound in wounds:
        patient.keep(wound)
    return wounds


def _injury_text(name: str, wound: Wound, points: int) -> str:
    text = f"{name}: an Injury mends by {count(points, 'point')}"
    if not wound.injury:
        return f"{text} and is gone."
    return f"{text}, leaving {wound.injury}{', all Permanent' if wound.injury == wound.permanent else ''}."
