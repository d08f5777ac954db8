"""One entrant in the course of one run."""

from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from rules.actions import Action, Hit
from rules.armour import armour_for
from rules.calendar import ROUND
from rules.dice import Dice
from rules.effects import Effects, in_force
from rules.fighting import can_fight, cost_of_a_round
from rules.passing import Journey
from rules.play.requests import ReactionTime
from rules.play.rolling import roll
from rules.trials.attacks import Attack
from rules.trials.lineup import Entrant


class Stance:
    """An entrant under one set of effects. Working out a sheet is slow, so all runs share each stance."""

    def __init__(self, sheet: Any, known: dict[Effects, "Stance"] | None = None) -> None:
        self.sheet = sheet
        self.armour = armour_for(sheet.character.items, effects=sheet.character.effects)
        self._known = {} if known is None else known

    @cached_property
    def attacks(self) -> list[Attack]:
        return [Attack(self.sheet, each) for each in self.sheet.with_saved_rolls if each.roll.most]

    @cached_property
    def reaction_times(self) -> list[int]:
        """In hundredths of a second, for each face of the die."""
        throws = (Dice(None, {"reaction_time": [face]}) for face in range(1, 11))
        return [roll(self.sheet.roller, ReactionTime(), dice).hundredths or 0 for dice in throws]

    def under(self, effects: Effects) -> "Stance":
        if effects not in self._known:
            sheet = replace(self.sheet, character=replace(self.sheet.character, effects=effects))
            self._known[effects] = Stance(sheet, self._known)
        return self._known[effects]


class Fighter:
    def __init__(self, entrant: Entrant, stance: Stance, random: Random) -> None:
        sheet = entrant.sheet
        self.entrant = entrant
        self.side = entrant.side
        self.stance = stance
        self.surprised = entrant.surprised
        self.dice = Dice(random)
        self.journey = Journey(sheet.ruleset.wounds, sheet.health.course, sheet.state, sheet.clock, self.dice, True)
        self.has_fallen = False
        self._round_cost = cost_of_a_round(sheet.ruleset.wounds, sheet.house)
        self._look_at_wounds()

    def reaction_time(self) -> int | None:
        if ReactionTime not in self.stance.sheet.ruleset.rolls:
            return None
        return self.stance.reaction_times[self.dice.roll("reaction_time", 10)[0] - 1]

    def best_attack(self) -> Attack | None:
        penalty = self.journey.passage.penalty()
        attacks = [each for each in self.stance.attacks if each.probability(penalty)]
        return max(attacks, key=lambda each: each.probability(penalty) * each.mean_damage, default=None)

    def attack(self, attack: Attack, target: "Fighter") -> None:
        if attack.hits(self.journey.passage.penalty(), self.dice) and (damage := attack.damage(self.dice)):
            use = attack.use
            target.undergo(
                Hit(
                    damage,
                    "",
                    use.type,
                    penetration=use.penetration,
                    surprise=target.surprised,
                    armour=target.stance.armour,
                )
            )

    def undergo(self, action: Action) -> None:
        self.journey.passage.act(action)
        self._look_at_wounds()

    def end_the_round(self) -> None:
        if self._round_cost and self.is_standing and not self.surprised:
            self.journey.passage.act(self._round_cost)
        self.surprised = False
        self.journey.advance(self.journey.now + ROUND)
        self._look_at_wounds()
        effects = self.stance.sheet.character.effects
        if effects and len(lasting := in_force(effects, self.journey.now)) < len(effects):
            self.stance = self.stance.under(lasting)

    def _look_at_wounds(self) -> None:
        self.is_standing = can_fight(self.journey.conditions())
        self.has_fallen |= not self.is_standing
