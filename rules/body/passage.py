"""Time passing over a body. It jumps from one turning point to the next, and works out what lies between at once."""

from rules import limits
from rules.actions import Action
from rules.body import acting, bleeding, consciousness, fatigue, rest, sleep
from rules.body.healing import Healing
from rules.body.patient import Patient
from rules.body.profile import Profile
from rules.body.state import Health, Pace
from rules.figures import Label
from rules.health import Condition, Kind, Outcome, Passage, Pool, Refused, Result, Wound
from rules.numbers import show

_TURNING_POINTS = (
    fatigue.next_collapse,
    bleeding.next_roll,
    consciousness.next_waking,
    sleep.next_rising,
    sleep.next_save,
)


class BodyPassage(Passage[Health]):
    def __init__(self, patient: Patient) -> None:
        self._patient = patient
        self._healing = Healing(patient)
        self._turns = 0
        self._ep_spent = self._ep_regained = self._vp_regained = 0
        # The instants at which each last changed.
        self._ep_at = self._vp_at = 0
        self._turning_points: list[int] | None = None

    def next_turn(self, end: int) -> int:
        return min([end, *self._upcoming])

    def advance(self, to: int) -> None:
        patient = self._patient
        while patient.now < to:
            self._turns += 1
            if self._turns > limits.PASS_TURNS:
                raise Refused(f"That much time calls for over {limits.PASS_TURNS:,} rolls. Pass less of it at once.")
            upcoming = self._upcoming
            turn = min(to, *upcoming) if upcoming else to
            if not patient.quiet and not self._stands_still():
                turn = self._next_change_of_tiredness(turn)
            # The last second goes by itself, since only there can the order within an instant matter.
            if turn - 1 > patient.now and turn in upcoming:
                self._run_to(turn - 1)
            self._run_to(turn)
            if turn < to or turn in upcoming:
                self._turning_points = None

    def act(self, action: Action) -> None:
        acting.act(self._patient, action)
        self._turning_points = None

    def penalty(self) -> int:
        return self._patient.penalty

    def pools(self) -> tuple[Pool, ...]:
        return self._patient.pools

    def wounds(self) -> tuple[Wound, ...]:
        return tuple(self._patient.wounds.values())

    def conditions(self) -> tuple[Condition, ...]:
        return self._patient.conditions

    def outcomes(self) -> tuple[Outcome, ...]:
        if self._patient.quiet:
            return ()
        outcomes = (*self._healing.outcomes, *self._patient.outcomes, *self._fatigue_outcomes())
        return tuple(sorted(outcomes, key=lambda outcome: outcome.at))

    def result(self) -> Result[Health]:
        return Result(self._patient.result().state, self.outcomes())

    def under(self, profile: Profile) -> "BodyPassage":
        self._patient.start_afresh(profile)
        return BodyPassage(self._patient)

    @property
    def _upcoming(self) -> list[int]:
        """The turning points, which hold until one is reached or something is done to the body."""
        if self._turning_points is None:
            finders = () if self._stands_still() else _TURNING_POINTS
            self._turning_points = [at for find in finders if (at := find(self._patient)) is not None]
        return self._turning_points

    def _next_change_of_tiredness(self, end: int) -> int:
        """No later than the real one, since it counts only the costs or only the returns. `end` if none comes first."""
        patient = self._patient
        if not patient.tired:
            return min(end, fatigue.when_spent(patient, patient.ep)) if patient.pace == Pace.AWAKE else end
        return rest.when_returned(patient, 1 - patient.ep, end) if fatigue.resting(patient) else end

    def _run_to(self, end: int) -> None:
        patient = self._patient
        start = patient.now
        patient.now = end
        if self._stands_still():
            return
        bled = patient.bleeding
        was_tired = patient.tired
        if patient.pace == Pace.AWAKE and (spent := fatigue.stay_awake(patient, end - start)):
            self._ep_spent += spent
            self._ep_at = end
        if bled:
            bleeding.bleed(patient, bled, start)
        if fatigue.resting(patient) and not self._stands_still():
            self._rest(start, end)
        patient.outcomes += fatigue.change_of_tiredness(patient, was_tired)
        if self._stands_still():
            return
        if patient.wounds and not bled:
            self._healing.run(start)
        consciousness.wake_if_able(patient)
        if patient.pace == Pace.ASLEEP:
            sleep.sleep_on(patient, end - start)
        sleep.fight_sleep(patient)

    def _stands_still(self) -> bool:
        return self._patient.dying or self._patient.dead

    def _rest(self, start: int, end: int) -> None:
        patient = self._patient
        if patient.round_ep or patient.hour_ep:
            returned = rest.ep_returned(patient, start, end)
            patient.round_ep -= returned.round_ep
            patient.hour_ep -= returned.hour_ep
            if returned.ep:
                self._ep_at = max(self._ep_at, returned.at) if self._ep_spent else returned.at
                self._ep_regained += returned.ep
        if patient.vp_lost:
            vp, at = rest.vp_returned(patient, start, end)
            if vp:
                patient.vp_lost -= vp
                self._vp_regained += vp
                self._vp_at = at

    def _fatigue_outcomes(self) -> list[Outcome]:
        patient = self._patient
        outcomes = []
        if self._vp_regained:
            text = f"Regains {self._vp_regained} VP, to {patient.vp} of {patient.profile.vp}."
            outcomes.append(Outcome(self._vp_at, Kind.FATIGUE, text, Label.HOUSE))
        amounts = {"spends": self._ep_spent, "regains": self._ep_regained}
        if moved := " and ".join(f"{verb} {ep}" for verb, ep in amounts.items() if ep):
            text = f"{moved.capitalize()} EP, to {show(patient.ep)} of {patient.profile.ep}."
            outcomes.append(Outcome(self._ep_at, Kind.FATIGUE, text, Label.HOUSE))
        return outcomes
