"""Many runs of one fight, and what they add up to."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from statistics import median_low

from rules.calendar import LONGEST_PASS, show_wait
from rules.numbers import count
from rules.trials.fighter import Fighter
from rules.trials.lineup import Entrant, Lineup, Side
from rules.trials.run import Run
from rules.trials.stance import Stances

USUAL_RUNS = 1_000
# Healing takes longer to work out than a fight does, and this many wins give a steady median.
_WINS_TO_HEAL = 50
_STANDARD_ERRORS_FOR_95_PERCENT = 1.96
# The least share of wins for each word.
_VERDICTS = ((0.9, "Easy"), (0.65, "Favourable"), (0.35, "Even"), (0.1, "Hard"), (0, "Deadly"))


@dataclass(frozen=True)
class Fate:
    """The shares of runs in which they fall at some point, are left dying or dead, and take a new Injury."""

    name: str
    side: Side
    falls: float
    dying: float
    injured: float
    has_an_attack: bool


@dataclass(frozen=True)
class Findings:
    """`lengths` has how many runs took 1 round, 2, and so on. `fit_after` is in seconds, and None with no win."""

    runs: int
    party_wins: float
    foes_win: float
    undecided: float
    median_rounds: int
    lengths: tuple[int, ...]
    party_loses_someone: float
    fit_after: int | None
    characters: tuple[Fate, ...]

    @property
    def margin(self) -> float:
        """Of `party_wins`, at 95%. It is Agresti and Coull's, which is not 0 when every run went one way."""
        runs = self.runs + 4
        share = (self.party_wins * self.runs + 2) / runs
        return _STANDARD_ERRORS_FOR_95_PERCENT * math.sqrt(share * (1 - share) / runs)

    @property
    def word(self) -> str:
        if self.undecided >= 0.5:
            return "A stalemate"
        word = next(word for least, word in _VERDICTS if self.party_wins >= least)
        return f"{word}, but costly" if self.party_wins >= 0.65 and self.party_loses_someone >= 0.25 else word

    @property
    def verdict(self) -> str:
        return (
            f"the party wins {percent(self.party_wins)} of the time (± {math.ceil(100 * self.margin)}), "
            f"and it typically takes {count(self.median_rounds, 'round')}."
        )

    @property
    def recovery(self) -> str:
        if self.fit_after is None:
            return ""
        if not self.fit_after:
            return "After a win the party is typically unwounded."
        if self.fit_after >= LONGEST_PASS:
            return "After a win the party is typically never fit again without help."
        return f"After a win the party is typically fit again in {show_wait(self.fit_after)}."

    @property
    def unarmed(self) -> list[str]:
        return list(dict.fromkeys(each.name for each in self.characters if not each.has_an_attack))


def percent(share: float) -> str:
    """Never 0% of what happened, nor 100% of what did not always."""
    whole = round(100 * share)
    if whole in (0, 100) and 0 < share < 1:
        return ">99%" if whole else "<1%"
    return f"{whole}%"


class Trial:
    """`between_rounds` is called often, so that a server can let other work go first."""

    def __init__(self, lineup: Lineup, random: Random, between_rounds: Callable[[], None] = lambda: None) -> None:
        self.runs = 0
        self._lineup = lineup
        self._random = random
        self._between_rounds = between_rounds
        self._stances = {each: Stances(each.sheet) for each in lineup.entrants}
        self._armed = {each for each in lineup.entrants if Fighter(each, self._stances[each], random).best_attack()}
        self._winners: Counter[Side | None] = Counter()
        self._lengths: Counter[int] = Counter()
        self._falls: Counter[Entrant] = Counter()
        self._dying: Counter[Entrant] = Counter()
        self._injured: Counter[Entrant] = Counter()
        self._runs_with_a_loss = 0
        self._recoveries: list[int] = []

    def run_once(self) -> Run:
        run = Run(self._lineup, self._stances, self._random)
        while not run.is_over:
            run.play_a_round()
            self._between_rounds()
        self._count(run)
        return run

    def findings(self) -> Findings:
        runs = self.runs
        return Findings(
            runs=runs,
            party_wins=self._winners[Side.PARTY] / runs,
            foes_win=self._winners[Side.FOES] / runs,
            undecided=self._winners[None] / runs,
            median_rounds=median_low(self._lengths.elements()),
            lengths=tuple(self._lengths[rounds] for rounds in range(1, max(self._lengths) + 1)),
            party_loses_someone=self._runs_with_a_loss / runs,
            fit_after=median_low(self._recoveries) if self._recoveries else None,
            characters=tuple(map(self._fate, self._lineup.entrants)),
        )

    def _fate(self, entrant: Entrant) -> Fate:
        falls, dying, injured = (each[entrant] / self.runs for each in (self._falls, self._dying, self._injured))
        return Fate(entrant.sheet.name, entrant.side, falls, dying, injured, entrant in self._armed)

    def _count(self, run: Run) -> None:
        self.runs += 1
        self._winners[run.winner] += 1
        self._lengths[run.rounds] += 1
        for each in run.fighters:
            self._falls[each.entrant] += each.has_fallen
            self._dying[each.entrant] += each.is_dying_or_dead
            self._injured[each.entrant] += each.is_newly_injured
        party = run.sides[Side.PARTY]
        self._runs_with_a_loss += any(each.is_dying_or_dead for each in party)
        if run.winner is Side.PARTY and len(self._recoveries) < _WINS_TO_HEAL:
            self._recoveries.append(max(map(self._seconds_until_fit, party)))

    def _seconds_until_fit(self, fighter: Fighter) -> int:
        seconds = fighter.seconds_until_fit()
        self._between_rounds()
        return LONGEST_PASS if seconds is None else seconds
