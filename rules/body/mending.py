"""One part's healing meter running on. Its cost does not grow with the time passed or the points healed."""

import math
from dataclasses import replace

from rules.body.patient import BodyPart
from rules.body.search import first, multiples, next_multiple
from rules.calendar import DAY, HOUR, MINUTE
from rules.health import Wound
from rules.house import HouseRules

# The house rules give their times for this Constitution.
USUAL_CONSTITUTION = 10


class Mending:
    """Works on its own copy of the numbers, and heals the part no further than a loss of `down_to`.

    `loss_healed_at` and `injury_healed_at` give, by wound number, the meter's reading at the latest point healed.
    """

    def __init__(self, part: BodyPart, wounds: list[Wound], house: HouseRules, down_to: int = 0) -> None:
        self.meter, self.penetrating, self.bludgeoning = part.meter, part.penetrating, part.bludgeoning
        self.loss_healed_at: dict[int, int] = {}
        self.injury_healed_at: dict[int, int] = {}
        self._wounds = wounds
        self._floor = max(down_to, sum(wound.permanent for wound in wounds))
        # Each wound's points above its Injury, and its Injury's points above the Permanent ones.
        self._free = [wound.left - wound.injury for wound in wounds]
        self._mendable = [wound.injury - wound.permanent for wound in wounds]
        self._injury_period = house.injury_days * DAY * USUAL_CONSTITUTION
        self._penetrating_period = house.penetrating_hours * HOUR * USUAL_CONSTITUTION
        self._bludgeoning_period = house.bludgeoning_minutes * MINUTE * USUAL_CONSTITUTION
        self._cycle = math.lcm(self._injury_period, self._penetrating_period, self._bludgeoning_period)

    @property
    def lost(self) -> int:
        return self.penetrating + self.bludgeoning

    def wounds(self) -> list[Wound]:
        """Closed ones too, with nothing left."""
        return [
            wound
            if (wound.left, wound.injury) == (wound.permanent + mendable + free, wound.permanent + mendable)
            else replace(wound, left=wound.permanent + mendable + free, injury=wound.permanent + mendable)
            for wound, free, mendable in zip(self._wounds, self._free, self._mendable, strict=True)
        ]

    def run(self, end: int) -> None:
        a_cycle_ago: list[int] | None = None
        while self.lost > self._floor and any(self._mendable):
            payment = next_multiple(self._injury_period, self.meter)
            if payment > end:
                break
            self._heal_losses(payment - 1)
            self._heal_injury(payment)
            self._heal_losses(payment)
            if payment % self._cycle == 0:
                if a_cycle_ago:
                    self._repeat_cycle(a_cycle_ago, end)
                a_cycle_ago = self._amounts()
        self._heal_losses(end)

    def _heal_injury(self, reading: int) -> None:
        oldest = next(index for index, points in enumerate(self._mendable) if points)
        self._mendable[oldest] -= 1
        self._free[oldest] += 1
        self.injury_healed_at[self._wounds[oldest].number] = reading

    def _heal_losses(self, end: int) -> None:
        """Runs the meter over a stretch in which no Injury heals."""
        start, self.meter = self.meter, end

        def penetrating_due(reading: int) -> int:
            return min(self.penetrating, multiples(self._penetrating_period, start, reading))

        def due(reading: int) -> int:
            return penetrating_due(reading) + min(self.bludgeoning, multiples(self._bludgeoning_period, start, reading))

        def reading_at(point: int) -> int:
            slowest = max(self._penetrating_period, self._bludgeoning_period)
            return first(lambda reading: due(reading) >= point, start + 1, min(end, start + point * slowest))

        points = min(sum(self._free), self.lost - self._floor, due(end))
        if points <= 0:
            return
        healed, last = 0, start
        for index, free in enumerate(self._free):
            if share := min(free, points - healed):
                healed += share
                self._free[index] -= share
                self.loss_healed_at[self._wounds[index].number] = last = reading_at(healed)
        penetrating = penetrating_due(last)
        self.penetrating, self.bludgeoning = self.penetrating - penetrating, self.bludgeoning - (points - penetrating)

    def _amounts(self) -> list[int]:
        return [self.penetrating, self.bludgeoning, *self._mendable, *self._free]

    def _repeat_cycle(self, before: list[int], end: int) -> None:
        """The three periods line up once a cycle, so each cycle does as the last did until some amount runs low."""
        now, wounds = self._amounts(), len(self._wounds)
        healed = before[0] + before[1] - self.lost
        repeats = (end - self.meter) // self._cycle
        if healed:
            repeats = min(repeats, (self.lost - self._floor - 1) // healed)
        # Free points that change must be too many to run out even in the middle of a cycle.
        for was, amount, low in zip(before, now, [0] * (2 + wounds) + [healed] * wounds, strict=True):
            if amount != was and min(amount, was) <= low:
                return
            if amount < was:
                repeats = min(repeats, (amount - low - 1) // (was - amount))
        if repeats <= 0:
            return
        after = [amount + repeats * (amount - was) for was, amount in zip(before, now, strict=True)]
        self.penetrating, self.bludgeoning = after[:2]
        self._mendable, self._free = after[2 : 2 + wounds], after[2 + wounds :]
        for readings in (self.loss_healed_at, self.injury_healed_at):
            for number, reading in readings.items():
                if reading > self.meter - self._cycle:
                    readings[number] = reading + repeats * self._cycle
        self.meter += repeats * self._cycle
