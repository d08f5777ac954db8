"""The health mark: VP and DP beside a small shaded body, for wherever characters are listed."""

from dataclasses import dataclass

from characters.sheet import Health
from rules.actions import Part
from rules.body.views import PartView
from rules.health import Pool
from rules.numbers import show

# Stouter than the sheet's diagram, so that one limb can be made out at this size. The figure faces us.
_OUTLINES = {
    Part.HEAD: "M15 1a4 4.2 0 0 1 0 8.4a4 4.2 0 0 1 0-8.4z",
    Part.NECK: "M12.5 9h5v2.5h-5z",
    Part.BODY: "M9.5 11.5h11l-.8 7 .8 6h-11l.8-6z",
    Part.LEFT_ARM: "M20.5 11.5q3.5 0 4.3 3.5l3 9.5q-1.3 2.7-4 1.2l-3.7-9.7z",
    Part.RIGHT_ARM: "M9.5 11.5q-3.5 0-4.3 3.5l-3 9.5q1.3 2.7 4 1.2l3.7-9.7z",
    Part.LEFT_LEG: "M15 24.5h5.5l.7 13.5 1.6 2.5h-6z",
    Part.RIGHT_LEG: "M15 24.5h-5.5l-.7 13.5-1.6 2.5h6z",
}
_CRATE = "M3 13l7-5h17v19l-7 6h-17zM3 13h17v20M20 13l7-5"


@dataclass(frozen=True)
class Patch:
    outline: str
    shade: int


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
    if parts:
        patches = [Patch(_OUTLINES[each.part], 3 if each.useless else shade(each.lost, each.maximum)) for each in parts]
    else:
        outlines = [_CRATE] if health.is_of_an_object else _OUTLINES.values()
        patches = [Patch(outline, shade(damage.lost, damage.maximum)) for outline in outlines]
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
