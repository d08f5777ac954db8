"""The exact odds of what a hit will do, found by playing it once for each total of the Injury Roll."""

from collections.abc import Callable
from fractions import Fraction

from rules.body.state import Health
from rules.dice import Dice
from rules.health import Condition, HitOdds, Kind, Result, Roll

_SAVES = ("injury_save", "knockout_save")
# A share is rounded up, so no face makes it 0, and its size bears on no later roll.
_SHARES = {"injury_percent": (1,), "permanent_percent": (1,), "deadly_percent": (1,)}
# With the best faces every save that can be reached is reached, and its target then gives its chance.
_BEST_SAVES = dict.fromkeys(_SAVES, (1, 1))
_WAYS_ON_2D10 = {total: 10 - abs(total - 11) for total in range(2, 21)}


def odds_of(play: Callable[[Dice], Result[Health]]) -> HitOdds:
    injury = knockout = dying = Fraction(0)
    for total, ways in _WAYS_ON_2D10.items():
        dice = Dice(None, {"injury": (total // 2, total - total // 2), **_SHARES, **_BEST_SAVES})
        outcomes = play(dice).outcomes
        weight = Fraction(ways, 100) if "injury" in dice.used else Fraction(1)
        stays_conscious = Fraction(1)
        for outcome in outcomes:
            if outcome.roll and outcome.roll.name in _SAVES:
                stays_conscious *= chance_of_making(outcome.roll)
        injury += weight * any(outcome.kind is Kind.INJURED for outcome in outcomes)
        dying += weight * any(outcome.begins is Condition.DYING for outcome in outcomes)
        knockout += weight * (1 - stays_conscious)
        if weight == 1:
            break
    return HitOdds(injury, knockout, dying)


def chance_of_making(save: Roll) -> Fraction:
    target = save.target or 0
    if save.sides == 100:
        return Fraction(min(max(target, 0), 100), 100)
    return Fraction(sum(ways for total, ways in _WAYS_ON_2D10.items() if total <= target), 100)
