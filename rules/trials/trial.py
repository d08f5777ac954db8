"""Many runs of one fight, and what they add up to."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from statistics import median_low

from rules.calendar import LONGEST_PASS, show_wait
from rules.forecast import fit_again_at
from rules.health import Condition
from rules.numbers import count
from rules.trials.fighter import Fighter, Stance
from rules.trials.lineup import Lineup, Side
from rules.trials.run import Run

USUAL_RUNS = 1_000
# Healing takes longer to work out than a fight does, and this many wins give a steady median.
_WINS_TO_HEAL = 75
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
        self._stances = {each: Stance(each.sheet) for each in lineup.entrants}
        self._winners: Counter[Side | None] = Counter()
        self._lengths: Counter[int] = Counter()
        self._fates: dict[object, Counter[str]] = {each: Counter() for each in lineup.entrants}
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
        fates = (
            Fate(
                entrant.sheet.name,
                entrant.side,
                *(self._fates[entrant][what] / runs for what in ("falls", "dying", "injured")),
                has_an_attack=bool(stance.attacks),
            )
            for entrant, stance in self._stances.items()
        )
        return Findings(
            runs,
            *(self._winners[side] / runs for side in (Side.PARTY, Side.FOES, None)),
            median_rounds=median_low(self._lengths.elements()),
            lengths=tuple(self._lengths[rounds] for rounds in range(1, max(self._lengths) + 1)),
            party_loses_someone=self._runs_with_a_loss / runs,
            fit_after=median_low(self._recoveries) if self._recoveries else None,
            characters=tuple(fates),
        )

    def _count(self, run: Run) -> None:
        self.runs += 1
        self._winners[run.winner] += 1
        self._lengths[run.rounds] += 1
        for each in run.fighters:
            fate = self._fates[each.entrant]
            fate["falls"] += each.has_fallen
            fate["dying"] += _is_dying(each)
            fate["injured"] += _is_newly_injured(each)
        party = [each for each in run.fighters if each.side is Side.PARTY]
        self._runs_with_a_loss += any(map(_is_dying, party))
        if run.winner is Side.PARTY and len(self._recoveries) < _WINS_TO_HEAL:
            self._recoveries.append(max(map(_seconds_until_fit, party)))


def _is_dying(fighter: Fighter) -> bool:
    return not fighter.is_standing and not {Condition.DYING, Condition.DEAD}.isdisjoint(fighter.journey.conditions())


def _is_newly_injured(fighter: Fighter) -> bool:
    earlier = fighter.entrant.sheet.state.wounds_taken
    return any(wound.injury and wound.number > earlier for wound in fighter.journey.passage.wounds())


def _seconds_until_fit(fighter: Fighter) -> int:
    """0 for those whom time cannot mend: the dead, and objects."""
    journey = fighter.journey
    sheet = fighter.stance.sheet
    if not journey.passage.wounds() or {Condition.DEAD, Condition.WRECKED}.intersection(journey.conditions()):
        return 0
    fit_at = fit_again_at(sheet.ruleset.wounds, sheet.health.course, journey.result().state, journey.now)
    return LONGEST_PASS if fit_at is None else fit_at - journey.now
