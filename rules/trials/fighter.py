"""One entrant in the course of one run."""

from functools import lru_cache
from random import Random

from rules.body.actions import Exert
from rules.calendar import ROUND
from rules.dice import Dice
from rules.effects import Effect, in_force, lasts_longer
from rules.fighting import can_fight, cost_of_a_round
from rules.forecast import fit_again_at
from rules.formulas.tree import folded
from rules.health import Condition
from rules.numbers import Exact
from rules.passing import Journey
from rules.play.requests import ReactionTime
from rules.play.rolling import damage_taken
from rules.play.using import Cost, holdings, shortfall
from rules.trials.attacks import PreparedAttack
from rules.trials.lineup import Entrant
from rules.trials.stance import Hindrance, Stances


class Fighter:
    def __init__(self, entrant: Entrant, stances: Stances, random: Random) -> None:
        sheet = entrant.sheet
        self.entrant = entrant
        self.surprised = entrant.surprised
        self.dice = Dice(random)
        self.stance = stances.first
        self.effects = sheet.character.effects
        self.counters = {folded(name): value for name, value in entrant.counters.items()}
        self.is_standing = True
        self.has_fallen = False
        self._conditions: tuple[Condition, ...] = ()
        self._stances = stances
        self._rules = sheet.ruleset.wounds
        # Every hit is to the Body, so only those who came with a wounded limb can have one.
        self._has_a_wounded_limb = any(not wound.part.vital for wound in sheet.health.wounds)
        self._course = sheet.health.course
        self.journey = Journey(self._rules, self._course, sheet.state, sheet.clock, self.dice, quiet=True)
        self._look_at_wounds()

    def reaction_time(self) -> int | None:
        """In hundredths of a second. None if their rules have no such roll."""
        if ReactionTime not in self.entrant.sheet.ruleset.rolls:
            return None
        return self.stance.reaction_time(*self.dice.roll("reaction_time", 10))

    def best_attack(self, caught_in_an_area: int = 1) -> tuple[PreparedAttack, int] | None:
        """With its probability."""
        for attack, probability in self.stance.choices(self._hindrance(), caught_in_an_area):
            if attack.cost is None or self._can_pay(attack.cost):
                return attack, probability
        return None

    def use(self, attack: PreparedAttack, probability: int, targets: list["Fighter"]) -> None:
        """As `characters.rolls.applying` does it, but with no ledger and no workings, which would be far too slow.

        A test plays a run again through the real operations, and so holds the two alike.
        """
        is_a_hit = not attack.use.chance or self.dice.roll("chance", 100)[0] <= probability
        if attack.cost:
            self._pay(attack, attack.cost)
        if is_a_hit:
            damage = attack.damage.roll(self.dice)
            for target in targets:
                target._suffer(attack, damage)

    def end_the_round(self) -> None:
        journey = self.journey
        cost = cost_of_a_round(self._rules, self.entrant.sheet.house, self._conditions)
        if cost and not self.surprised:
            journey.passage.act(cost)
        self.surprised = False
        journey.advance(journey.now + ROUND)
        self._look_at_wounds()
        if self.effects and len(lasting := in_force(self.effects, journey.now)) < len(self.effects):
            self.effects = lasting
            self.stance = self.stance.under(lasting)

    @property
    def is_dying_or_dead(self) -> bool:
        return not self.is_standing and not {Condition.DYING, Condition.DEAD}.isdisjoint(self._conditions)

    @property
    def is_newly_injured(self) -> bool:
        earlier = self.entrant.sheet.state.wounds_taken
        return any(wound.injury and wound.number > earlier for wound in self.journey.passage.wounds())

    def seconds_until_fit(self) -> int | None:
        """None if time alone will never do it. The dead and objects are not waited for."""
        journey = self.journey
        if not journey.passage.wounds() or Condition.DEAD in journey.conditions() or self.entrant.is_an_object:
            return 0
        fit_at = fit_again_at(self._rules, self._course, journey.result().state, journey.now)
        return None if fit_at is None else fit_at - journey.now

    def _can_pay(self, cost: Cost) -> bool:
        if not cost.paid_with:
            return not shortfall(cost, self.journey.passage.pools(), {})
        return not shortfall(cost, (), holdings(self.counters.items(), self.stance.sheet.character.items))

    def _pay(self, attack: PreparedAttack, cost: Cost) -> None:
        if not cost.paid_with:
            self.journey.passage.act(Exert(cost.amount))
            self._look_at_wounds()
        elif folded(cost.paid_with) in self.counters:
            self.counters[folded(cost.paid_with)] -= cost.amount
        else:
            self.stance = self.stance.after_using_up(attack)

    def _suffer(self, attack: PreparedAttack, damage: int) -> None:
        use = attack.use
        takes_effect = bool(use.effect_name)
        if use.avoidance and (damage or takes_effect):
            chance = self.stance.avoidance(self._hindrance(), use.avoidance)
            if chance is not None:
                (face,) = self.dice.roll("chance", 100)
                damage = _damage_taken(chance, face, damage)
                takes_effect &= not self.stance.sheet.ruleset.d100.succeeds(face, chance)
        if damage:
            self.journey.passage.act(self.stance.hit(attack, damage, self.surprised))
            self._look_at_wounds()
        if takes_effect and attack.changes:
            ends_at = None if attack.seconds is None else self.journey.now + attack.seconds
            self._come_under(Effect(use.effect_name, attack.changes, ends_at))

    def _come_under(self, effect: Effect) -> None:
        """One of the same name is renewed."""
        same = [each for each in self.effects if not each.secret and folded(each.name) == folded(effect.name)]
        if same and lasts_longer(same[0].ends_at, than=effect.ends_at):
            return
        self.effects = (*(each for each in self.effects if each not in same), effect)
        self.stance = self.stance.under(self.effects)
        self._course = self._stances.course(self.effects, self.journey.now)
        self.journey.change_course(self._course)
        self._look_at_wounds()

    def _hindrance(self) -> Hindrance:
        journey = self.journey
        if not self._has_a_wounded_limb:
            return journey.passage.penalty(), ()
        profile = self._course.at(journey.now)
        read_from = (profile, *(wound for wound in journey.passage.wounds() if not wound.part.vital))
        known = self._stances.known_limbs
        if (limbs := known.get(read_from)) is None:
            limbs = known[read_from] = tuple(self._rules.hurt_limbs(profile, journey.result().state).items())
        return journey.passage.penalty(), limbs

    def _look_at_wounds(self) -> None:
        conditions = self.journey.passage.conditions()
        if conditions != self._conditions:
            self._conditions = conditions
            self.is_standing = can_fight(conditions)
            self.has_fallen |= not self.is_standing


@lru_cache(maxsize=8192)
def _damage_taken(avoidance: Exact, face: int, base: int) -> int:
    return int(damage_taken(avoidance, face, base).value)
