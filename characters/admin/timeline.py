"""A character's scores through time, read from the ledger's outcomes and laid along an axis.

On an even scale a fight would be a hairline beside the weeks that follow it. So a fight is spread out blow by blow,
and each stretch between fights has an even scale of its own.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from characters.models import Entry
from rules.actions import Part
from rules.calendar import HOUR
from rules.health import Kind

LULL_THAT_ENDS_A_FIGHT = HOUR
_HARM = (Kind.HURT, Kind.ADDED)
CHANGES = (*_HARM, Kind.MENDED, Kind.HEALED, Kind.AMENDED, Kind.STRUCK)


@dataclass(frozen=True)
class Reading:
    """A part's score at one moment.

    `opens` is the number of the wound that it begins. Healing that took time has been going on `since` then.
    """

    at: int
    part: Part
    score: int
    harm: bool
    opens: int | None
    since: int | None
    entry_id: int


@dataclass
class Stretch:
    start: int
    end: int
    is_fight: bool = False
    readings: list[Reading] = field(default_factory=list)

    @property
    def weight(self) -> float:
        """Its share of the axis."""
        if self.is_fight:
            return min(12, 1.5 + sum(self._steps))
        return 2 + math.log2(1 + (self.end - self.start) / HOUR) * (1.2 if self.readings else 0.3)

    def share_at(self, clock: int) -> float:
        return max(0, (clock - self.start) / (self.end - self.start)) if self.end > self.start else 0.5

    def shares(self) -> Iterator[float]:
        """How far along it each reading lies, from 0 to 1."""
        so_far = 0.0
        total = sum(self._steps)
        for reading, step in zip(self.readings, self._steps, strict=True):
            yield (so_far + step / 2) / total if self.is_fight else self.share_at(reading.at)
            so_far += step

    @property
    def _steps(self) -> list[float]:
        return [1.5 if reading.opens else 0.25 for reading in self.readings]


def readings(entries: Iterable[Entry], wounds_before: int = 0) -> Iterator[Reading]:
    """`wounds_before` is how many wounds had been taken before the first of these entries."""
    seen: set[int] = set()
    for entry in entries:
        for outcome in entry.loaded_outcomes:
            score = outcome.part_score if outcome.part else outcome.score
            if outcome.kind in CHANGES and score is not None:
                harm = outcome.kind in _HARM
                wound = outcome.wound or 0
                opens = wound if wound > wounds_before and wound not in seen else None
                seen.add(wound)
                since = entry.step.clock_before if entry.step.moved_the_clock and not harm else None
                yield Reading(outcome.at, outcome.part or Part.BODY, score, harm, opens, since, entry.pk)


def episodes(all_readings: Iterable[Reading], now: int) -> list[list[Stretch]]:
    """Each fight with what followed it, oldest first."""
    pairs: list[tuple[Stretch, list[Reading]]] = []
    for reading in all_readings:
        if not pairs or (reading.harm and reading.at - pairs[-1][0].end > LULL_THAT_ENDS_A_FIGHT):
            pairs.append((Stretch(reading.at, reading.at, is_fight=True), []))
        fight, after = pairs[-1]
        after.append(reading)
        if reading.harm:
            fight.end = reading.at
            fight.readings += after
            after.clear()
    ends = [*(fight.start for fight, _ in pairs), now][1:]
    return [[fight, *_aftermath(fight.end, end, after)] for (fight, after), end in zip(pairs, ends, strict=True)]


def _aftermath(start: int, end: int, healing: list[Reading]) -> list[Stretch]:
    """A long quiet time is kept apart, or it would squeeze the healing before it."""
    if healing and end - healing[-1].at > healing[-1].at - start > 0:
        return [Stretch(start, healing[-1].at, readings=healing), Stretch(healing[-1].at, end)]
    return [Stretch(start, end, readings=healing)]
