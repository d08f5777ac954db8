"""One run of a fight."""

from collections.abc import Mapping
from operator import attrgetter
from random import Random
from typing import NamedTuple

from rules.play.saved import Reach
from rules.trials.attacks import PreparedAttack
from rules.trials.fighter import Fighter
from rules.trials.lineup import CAUGHT_IN_AN_AREA, MOST_ROUNDS, Entrant, Lineup, Side
from rules.trials.stance import Stances

_is_standing = attrgetter("is_standing")


class Turn(NamedTuple):
    round: int
    fighter: Fighter
    attack: PreparedAttack
    targets: list[Fighter]


class Run:
    """`turns` has each attack that was made. With the fighters' dice, that is enough to play it again at the table."""

    def __init__(self, lineup: Lineup, stances: Mapping[Entrant, Stances], random: Random) -> None:
        self.fighters = [Fighter(each, stances[each], random) for each in lineup.entrants]
        self.sides = {side: [each for each in self.fighters if each.entrant.side is side] for side in Side}
        self.rounds = 0
        self.turns: list[Turn] = []
        self._random = random
        self._enemies = {Side.PARTY: self.sides[Side.FOES], Side.FOES: self.sides[Side.PARTY]}
        self._order = self._rolled_order() if lineup.to_act is None else self.fighters
        self._to_act = [each for each in self._order if lineup.to_act is None or each.entrant in lineup.to_act]

    @property
    def is_over(self) -> bool:
        return self.rounds == MOST_ROUNDS or not all(map(_has_anyone_standing, self.sides.values()))

    @property
    def winner(self) -> Side | None:
        standing = [side for side, fighters in self.sides.items() if _has_anyone_standing(fighters)]
        return standing[0] if len(standing) == 1 else None

    def play_a_round(self) -> None:
        """It breaks off as the last of a side falls."""
        self.rounds += 1
        for fighter in self._to_act:
            if fighter.is_standing and not fighter.surprised:
                enemies = self._enemies[fighter.entrant.side]
                self._take_a_turn(fighter, list(filter(_is_standing, enemies)))
                if not _has_anyone_standing(enemies):
                    return
        for fighter in self.fighters:
            fighter.end_the_round()
        self._to_act = self._order

    def _take_a_turn(self, fighter: Fighter, enemies: list[Fighter]) -> None:
        caught = min(len(enemies), CAUGHT_IN_AN_AREA)
        if choice := fighter.best_attack(caught):
            attack, probability = choice
            is_for_an_area = attack.use.reach is Reach.AREA
            targets = self._random.sample(enemies, caught) if is_for_an_area else [self._random.choice(enemies)]
            self.turns.append(Turn(self.rounds, fighter, attack, targets))
            fighter.use(attack, probability, targets)

    def _rolled_order(self) -> list[Fighter]:
        """Those whose rules have no reaction time act as they are listed, a second apart."""
        order = {}
        for place, fighter in enumerate(self.fighters, 1):
            time = fighter.reaction_time()
            order[fighter] = 100 * place if time is None else time
        return sorted(self.fighters, key=order.__getitem__)


def _has_anyone_standing(fighters: list[Fighter]) -> bool:
    return any(map(_is_standing, fighters))
