"""Rows of boxes for a player to tick off."""

from dataclasses import dataclass
from itertools import count

from characters.sheet import Sheet
from rules.body import views
from rules.health import Pool, Thresholds

SIDE = 10
STEP = 12
GAP = 3
ROW = 13


@dataclass(frozen=True)
class Track:
    """A pool's boxes, to tick off on paper.

    Each zone is the `d` of one SVG path, since WeasyPrint is slow with hundreds of shapes.
    """

    pool: Pool
    points_a_box: int
    width: int
    height: int
    well: str
    incapacitated: str
    unconscious: str
    dead: str
    ticks: str

    @classmethod
    def of(cls, pool: Pool, in_a_row: int, most_rows: int, zoned: Thresholds | None = None) -> "Track":
        """A `zoned` pool runs on to the point that kills. In a giant's, a box stands for several points."""
        points = pool.maximum - (zoned.dead_at if zoned else 0)
        scales = (digit * 10**power for power in count() for digit in (1, 2, 5))
        each = next(scale for scale in scales if points <= scale * in_a_row * most_rows)
        boxes = -(-points // each)
        paths = dict.fromkeys(("well", "incapacitated", "unconscious", "dead", "ticks"), "")
        for box in range(boxes):
            row, place = divmod(box, in_a_row)
            corner = f"M{_left(place)} {1 + ROW * row}"
            taken = min(points, each * (box + 1))
            paths[(zoned and zoned.condition(taken)) or "well"] += f"{corner}h{SIDE}v{SIDE}h-{SIDE}z"
            if taken <= pool.lost:
                paths["ticks"] += f"{corner}l{SIDE} {SIDE}m0 -{SIDE}l-{SIDE} {SIDE}"
        return cls(pool, each, _left(in_a_row - 1) + SIDE + 1, ROW * -(-boxes // in_a_row), **paths)


@dataclass(frozen=True)
class PartLine:
    view: views.PartView
    armour: int
    track: Track


def of_pools(sheet: Sheet, in_a_row: int, most_rows: int) -> list[Track]:
    zoned = sheet.health.rules.thresholds(sheet.health.profile)
    return [Track.of(pool, in_a_row, most_rows, zoned) for pool in sheet.health.pools]


def of_parts(sheet: Sheet, in_a_row: int, most_rows: int) -> list[PartLine]:
    return [
        PartLine(
            view,
            sheet.protection(view.part),
            Track.of(Pool(view.name, view.maximum, view.lost), in_a_row, most_rows),
        )
        for view in sheet.health.parts
    ]


def unmarked(boxes: int, in_a_row: int) -> Track:
    return Track.of(Pool("", boxes, 0), in_a_row, boxes)


def _left(place: int) -> int:
    """They stand in fives."""
    return 1 + STEP * place + GAP * (place // 5)
