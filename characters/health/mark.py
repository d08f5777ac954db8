"""The health mark: VP and DP beside a small shaded body, for wherever characters are listed."""

from dataclasses import dataclass

from characters.health.outlines import OUTLINES
from characters.sheet import Health
from rules.actions import Part
from rules.body.views import PartView
from rules.health import Pool
from rules.numbers import show

_CRATE = "M3 13l7-5h17v19l-7 6h-17zM3 13h17v20M20 13l7-5"


@dataclass(frozen=True)
class Patch:
    outline: str
    shade: int
    is_mirrored: bool = False


@dataclass(frozen=True)
class Gauge:
    label: str
    pool: Pool

    @property
    def percent(self) -> int:
        """Never empty while a point is left, nor full while one is lost."""
        if self.pool.left <= 0:
            return 0
        return min(max(100 * self.pool.left // self.pool.maximum, 4), 96) if self.pool.lost else 100

    @property
    def is_low(self) -> bool:
        return shade(self.pool.lost, self.pool.maximum) > 1


@dataclass(frozen=True)
class Mark:
    """The small picture of someone's health. `text` tells all that the picture does."""

    patches: tuple[Patch, ...]
    gauges: tuple[Gauge, ...]
    bleeds: bool
    text: str


def shade(lost: int, maximum: int) -> int:
    """0 is unhurt, 1 has lost less than half, 2 half or more, and 3 everything."""
    if not lost:
        return 0
    if lost >= maximum:
        return 3
    return 2 if 2 * lost >= maximum else 1


def mark_of(health: Health) -> Mark:
    damage, *others = health.pools
    # VP goes first, as it does in a fight. Any other pool is worth its line only once it is drawn on.
    before = [Gauge(pool.name, pool) for pool in others if pool.name == "VP"]
    after = [Gauge(pool.name, pool) for pool in others if pool.name != "VP" and pool.lost]
    gauges = (*before, Gauge("DP", damage), *after)
    parts = health.parts
    whole = shade(damage.lost, damage.maximum)
    shades = {each.part: 3 if each.useless else shade(each.lost, each.maximum) for each in parts}
    outlines = OUTLINES[health.shape].items()
    patches = [Patch(outline.small, shades.get(part, whole), outline.is_mirrored) for part, outline in outlines]
    if health.is_of_an_object:
        patches = [Patch(_CRATE, whole)]
    told = [f"{each.pool.name} {show(each.pool.left)} of {each.pool.maximum}" for each in gauges]
    told += filter(None, map(_in_words, parts))
    return Mark(tuple(patches), gauges, any(each.bleeding_every for each in parts), ". ".join(told))


def _in_words(view: PartView) -> str:
    """Nothing for a sound part. The Body's score is told as the DP."""
    facts = []
    if view.lost and view.part is not Part.BODY:
        facts.append(f"{show(view.score)} of {view.maximum}")
    if view.useless:
        facts.append("destroyed" if view.destroyed else "useless")
    if view.bleeding_every:
        facts.append("bleeding")
    return f"{view.name} {', '.join(facts)}" if facts else ""
