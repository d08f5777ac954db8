"""The Body Eclectic as a wound system."""

from dataclasses import replace
from typing import Any

from rules import limits
from rules.actions import Action, Hit, Part
from rules.body import acting, views
from rules.body.actions import Bind, Stabilise
from rules.body.odds import odds_of
from rules.body.passage import BodyPassage
from rules.body.patient import Patient
from rules.body.profile import Profile
from rules.body.state import Health, Pace
from rules.calendar import NIGHT
from rules.dice import Dice
from rules.health import Condition, HitOdds, Pool, Result, Wound, WoundRules

_FATIGUE = ("vp_lost", "round_ep", "hour_ep", "held_ep", "pace", "pace_for", "row", "row_for", "effort")


class BodyEclectic(WoundRules[Profile, Health]):
    key = "body-eclectic"
    actions = acting.ACTIONS
    state_type = Health
    profile_type = Profile
    profile_bounds = {"resist_death": (-limits.PROFILE, limits.PROFILE), "constitution": (1, limits.PROFILE)}
    has_parts = True

    def act(self, profile: Profile, state: Health, action: Action, now: int, dice: Dice) -> Result[Health]:
        patient = Patient(profile, state, now, dice)
        acting.act(patient, action)
        return patient.result()

    def pass_time(self, profile: Profile, state: Health, now: int, seconds: int, dice: Dice) -> Result[Health]:
        passage = self.passage(profile, state, now, dice)
        passage.advance(now + seconds)
        return passage.result()

    def passage(self, profile: Profile, state: Health, now: int, dice: Dice, quiet: bool = False) -> BodyPassage:
        return BodyPassage(Patient(profile, state, now, dice, quiet))

    def penalty(self, profile: Profile, state: Health) -> int:
        return Patient(profile, state).penalty

    def hurt_limbs(self, profile: Profile, state: Health) -> dict[Part, int | None]:
        if all(wound.part.vital for wound in state.wounds):
            return {}
        limbs = (each for each in views.parts(profile, state) if not each.part.vital)
        return {limb.part: None if limb.useless else limb.score for limb in limbs if limb.useless or limb.score < 0}

    def odds(self, profile: Profile, state: Health, hit: Hit) -> HitOdds:
        return odds_of(lambda dice: self.act(profile, state, hit, 0, dice))

    def steadying(self, profile: Profile, state: Health) -> Action | None:
        conditions = self.conditions(profile, state)
        if Condition.DYING in conditions:
            return Stabilise()
        return Bind() if Condition.BLEEDING in conditions else None

    def is_kept_awake(self, state: Health) -> bool:
        return state.pace is Pace.AWAKE

    def sleeps_through(self, state: Health, seconds: int) -> bool:
        return state.pace is Pace.ASLEEP and state.pace_for + seconds >= NIGHT

    def rested(self, state: Health) -> Health:
        at_rest = {name: getattr(Health(), name) for name in _FATIGUE}
        return replace(state, **at_rest)

    def conditions(self, profile: Profile, state: Health) -> tuple[Condition, ...]:
        return Patient(profile, state).conditions

    def pools(self, profile: Profile, state: Health) -> tuple[Pool, ...]:
        return Patient(profile, state).pools

    def wounds(self, state: Health) -> tuple[Wound, ...]:
        return state.wounds

    def report(self, profile: Profile, state: Health) -> dict[str, Any]:
        return {
            "vp_lost": state.vp_lost,
            "ep_lost": {"round": state.round_ep, "hour": state.hour_ep, "held": state.held_ep},
            "pace": state.pace.value,
            "parts": {
                each.part.value: {
                    "maximum": each.maximum,
                    "bludgeoning": each.bludgeoning,
                    "penetrating": each.penetrating,
                    "bleeding_every": each.bleeding_every,
                }
                for each in views.parts(profile, state)
            },
            "injuries": [
                {"part": each.part.value, "points": each.injury, "permanent": each.permanent, "deadly": each.deadly}
                for each in views.injuries(state)
            ],
            "disabilities": [{"name": each.name, "points": each.points} for each in state.disabilities],
        }
