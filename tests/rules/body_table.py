"""One character at the table, for tests to hit, treat and wait over."""

from dataclasses import replace
from random import Random

from rules.actions import DamageType, Hit, Part
from rules.body import views
from rules.body.profile import Profile
from rules.body.state import Health
from rules.body.wounds import BodyEclectic
from rules.dice import Dice
from rules.house import HouseRules

BODY = BodyEclectic()
# An average human: Head 6, Neck 5, arms 7 and legs 8.
AVERAGE = Profile(body_dp=10, vp=0, ep=30, constitution=10, willpower=10, resist_death=4)
UNHARMED = {"injury": [10, 10], "injury_save": [1, 1], "knockout_save": [1, 1]}


class Table:
    """It has real dice only, so a roll that a test did not expect raises DiceNeeded."""

    def __init__(self, house=None, **numbers):
        self.profile = replace(AVERAGE, house=HouseRules(**(house or {})), **numbers)
        self.state, self.now, self.outcomes, self.used = Health(), 0, (), {}

    def do(self, action, **faces):
        dice = Dice(None, faces)
        return self._keep(BODY.act(self.profile, self.state, action, self.now, dice), dice)

    def wait(self, seconds, seed=None, **faces):
        dice = Dice(None if seed is None else Random(seed), faces)
        self._keep(BODY.pass_time(self.profile, self.state, self.now, seconds, dice), dice)
        self.now += seconds
        return self

    def bruise(self, damage, part=Part.BODY, **faces):
        return self.do(Hit(damage, part=part), **{**UNHARMED, **faces})

    def cut(self, damage, part=Part.BODY, penetration=0, **faces):
        hit = Hit(damage, "Spear", DamageType.PENETRATING, part, penetration)
        return self.do(hit, **{**UNHARMED, **faces})

    def part(self, part=Part.BODY):
        return next(each for each in views.parts(self.profile, self.state) if each.part is part)

    def losses(self, part=Part.BODY):
        return self.part(part).bludgeoning, self.part(part).penetrating

    @property
    def injuries(self):
        return [(each.injury, each.permanent, each.deadly) for each in views.injuries(self.state)]

    @property
    def ep_lost(self):
        return self.state.round_ep, self.state.hour_ep, self.state.held_ep

    @property
    def conditions(self):
        return set(BODY.conditions(self.profile, self.state))

    def roll(self, name):
        return next(each.roll for each in self.outcomes if each.roll and each.roll.name == name)

    def _keep(self, result, dice):
        self.state, self.outcomes, self.used = result.state, result.outcomes, dice.used
        return self
