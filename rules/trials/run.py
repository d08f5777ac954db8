"""One run of a fight."""

from collections.abc import Mapping
from random import Random

from rules.trials.fighter import Fighter, Stance
from rules.trials.lineup import MOST_ROUNDS, Entrant, Lineup, Side


class Run:
    """`moves` has each attack that was made: the round, who made it, its name, and on whom."""

    def __init__(self, lineup: Lineup, stances: Mapping[Entrant, Stance], random: Random) -> None:
        self.fighters = [Fighter(each, stances[each], random) for each in lineup.entrants]
        self.rounds = 0
        self.moves: list[tuple[int, Fighter, str, list[Fighter]]] = []
        self._random = random
        self._sides = {side: [each for each in self.fighters if each.side is side] for side in Side}
        self._order = self._rolled_order() if lineup.to_act is None else self.fighters
        self._to_act = [each for each in self._order if lineup.to_act is None or each.entrant in lineup.to_act]

    @property
    def sides_standing(self) -> list[Side]:
        return [side for side, fighters in self._sides.items() if any(each.is_standing for each in fighters)]

    @property
    def is_over(self) -> bool:
        return self.rounds == MOST_ROUNDS or len(self.sides_standing) < len(Side)

    @property
    def winner(self) -> Side | None:
        standing = self.sides_standing
        return standing[0] if len(standing) == 1 else None

    def play_a_round(self) -> None:
        """It breaks off as the last of a side falls."""
        self.rounds += 1
        for fighter in self._to_act:
            if fighter.is_standing and not fighter.surprised:
                enemies = self._sides[Side.FOES if fighter.side is Side.PARTY else Side.PARTY]
                self._take_a_turn(fighter, [each for each in enemies if each.is_standing])
                if not any(each.is_standing for each in enemies):
                    return
        for fighter in self.fighters:
            fighter.end_the_round()
        self._to_act = self._order

    def _take_a_turn(self, fighter: Fighter, enemies: list[Fighter]) -> None:
        if attack := fighter.best_attack():
            target = self._random.choice(enemies)
            self.moves.append((self.rounds, fighter, attack.name, [target]))
            fighter.attack(attack, target)

    def _rolled_order(self) -> list[Fighter]:
        """Those whose rules have no reaction time act as they are listed."""
        times = {each: each.reaction_time() for each in self.fighters}
        order = {each: 100 * place if time is None else time for place, (each, time) in enumerate(times.items(), 1)}
        return sorted(self.fighters, key=order.__getitem__)
