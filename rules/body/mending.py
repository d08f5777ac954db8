"""One part's healing meter running on. Its cost does not grow with the time passed or the points healed."""

import math
from copy import copy
from dataclasses import dataclass

from rules.actions import DamageType
from rules.body.points import Source, Tally
from rules.body.search import first, multiples, next_multiple
from rules.calendar import DAY, HOUR, MINUTE
from rules.health import Wound
from rules.house import HouseRules

# The house rules give their times for this Constitution.
USUAL_CONSTITUTION = 10
# Each reading of the meter is two beats, so that no two points heal at once: a penetrating one, then a bludgeoning.
_BEATS = 2


@dataclass(frozen=True)
class _Rhythm:
    """The beats on which one type of point heals."""

    period: int
    beat: int

    def count(self, after: int, until: int) -> int:
        return multiples(_BEATS * self.period, after - self.beat, until - self.beat)

    def nth(self, number: int, after: int) -> int:
        every = _BEATS * self.period
        return ((after - self.beat) // every + number) * every + self.beat


class Mending:
    """Works on its own copy of a part's wounds, and heals them no further than a loss of `down_to`.

    `loss_healed_at` and `injury_healed_at` give, by wound number, the meter's reading at the latest point healed.
    """

    def __init__(self, meter: int, wounds: list[Wound], house: HouseRules, down_to: int = 0) -> None:
        self.meter = meter
        self.loss_healed_at: dict[int, int] = {}
        self.injury_healed_at: dict[int, int] = {}
        self._tallies = [Tally(wound) for wound in wounds]
        self._floor = max(down_to, sum(wound.permanent for wound in wounds))
        self._injury_period, penetrating_period, bludgeoning_period = periods = _periods(house)
        self._rhythms = {
            DamageType.PENETRATING: _Rhythm(penetrating_period, 0),
            DamageType.BLUDGEONING: _Rhythm(bludgeoning_period, 1),
        }
        self._cycle = math.lcm(*periods)

    @property
    def lost(self) -> int:
        return sum(each.left for each in self._tallies)

    def wounds(self) -> list[Wound]:
        """Closed ones too, with nothing left."""
        return [each.wound() for each in self._tallies]

    def run(self, end: int) -> None:
        a_cycle_ago: list[Tally] | None = None
        while self.lost > self._floor and (injured := next((each for each in self._tallies if each.mendable), None)):
            payment = next_multiple(self._injury_period, self.meter)
            if payment > end:
                break
            self._heal_losses(payment - 1)
            injured.mend_injury(1)
            self.injury_healed_at[injured.before.number] = payment
            self._heal_losses(payment)
            if payment % self._cycle == 0:
                if a_cycle_ago:
                    self._repeat_cycle(a_cycle_ago, end)
                a_cycle_ago = [copy(each) for each in self._tallies]
        self._heal_losses(end)

    def _heal_losses(self, end: int) -> None:
        """Runs the meter over a stretch in which no Injury heals."""
        beat = _last_beat_of(self.meter)
        self.meter = end
        while beat < _last_beat_of(end) and self.lost > self._floor:
            sources = [source for type in self._rhythms if (source := Source.among(self._tallies, type))]
            if not sources:
                return
            until = self._until_one_runs_out(sources, beat, _last_beat_of(end))
            for source in sources:
                self._heal(source, beat, until)
            beat = until

    def _until_one_runs_out(self, sources: list[Source], after: int, until: int) -> int:
        """The last beat up to which every point comes from these same sources."""
        until = min(until, *(self._rhythms[each.type].nth(each.available, after) for each in sources))
        together = self.lost - self._floor
        if sources[0].healed is sources[-1].healed:
            together = min(together, sources[0].healed.free)

        def due(beat: int) -> int:
            return sum(self._rhythms[each.type].count(after, beat) for each in sources)

        return first(lambda beat: due(beat) >= together, after + 1, until) if due(until) > together else until

    def _heal(self, source: Source, after: int, until: int) -> None:
        rhythm = self._rhythms[source.type]
        number = source.healed.before.number
        if points := rhythm.count(after, until):
            source.heal(points)
            self.loss_healed_at[number] = max(self.loss_healed_at.get(number, 0), rhythm.nth(points, after) // _BEATS)

    def _repeat_cycle(self, before: list[Tally], end: int) -> None:
        """The three periods line up once a cycle, so each cycle does as the last did until some amount runs low."""
        healed = sum(each.left for each in before) - self.lost
        repeats = (end - self.meter) // self._cycle
        if healed:
            repeats = min(repeats, (self.lost - self._floor - 1) // healed)
        for was, now in zip(before, self._tallies, strict=True):
            # Points that come and go must be too many to run out even in the middle of a cycle.
            repeats = _repeats_above(0, was.mendable, now.mendable, repeats)
            repeats = _repeats_above(healed, was.free, now.free, repeats)
            for type in DamageType:
                repeats = _repeats_above(healed, was.points(type), now.points(type), repeats)
        if repeats <= 0:
            return
        for was, now in zip(before, self._tallies, strict=True):
            now.mendable += repeats * (now.mendable - was.mendable)
            now.free += repeats * (now.free - was.free)
            now.penetrating += repeats * (now.penetrating - was.penetrating)
        for readings in (self.loss_healed_at, self.injury_healed_at):
            for number, reading in readings.items():
                if reading > self.meter - self._cycle:
                    readings[number] = reading + repeats * self._cycle
        self.meter += repeats * self._cycle


def may_pay_between(after: int, until: int, house: HouseRules) -> bool:
    """False if no point can heal as a meter runs between these readings, which is so in most rounds."""
    period = math.gcd(*_periods(house))
    return until // period > after // period


def _periods(house: HouseRules) -> list[int]:
    """On the meter: of an Injury, of penetrating loss and of bludgeoning loss."""
    seconds = (house.injury_days * DAY, house.penetrating_hours * HOUR, house.bludgeoning_minutes * MINUTE)
    return [each * USUAL_CONSTITUTION for each in seconds]


def _last_beat_of(reading: int) -> int:
    return _BEATS * (reading + 1) - 1


def _repeats_above(low: int, was: int, now: int, most: int) -> int:
    """How many more times an amount can change as it just did, and stay above `low`."""
    if now != was and min(now, was) <= low:
        return 0
    return min(most, (now - low - 1) // (was - now)) if now < was else most
