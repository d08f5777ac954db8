"""Rows of boxes for a player to tick off, one for each point of a pool."""

from dataclasses import dataclass

from characters.sheet import Sheet
from rules.energion.wounds import Profile as OnePool
from rules.health import Pool

IN_A_ROW = 30
MOST_BOXES = 4 * IN_A_ROW


@dataclass(frozen=True)
class Track:
    """Each field is the `d` of one SVG path, since WeasyPrint is slow with hundreds of shapes."""

    pool: Pool
    rows: int = 0
    well: str = ""
    incapacitated: str = ""
    unconscious: str = ""
    dead: str = ""
    ticks: str = ""

    @classmethod
    def of(cls, pool: Pool, sheet: Sheet) -> "Track":
        """One pool runs on to the point that kills. A giant's pool gets no boxes."""
        zoned = sheet.profile if isinstance(sheet.profile, OnePool) else None
        points = pool.maximum - (zoned.dead_at if zoned else 0)
        if points > MOST_BOXES:
            return cls(pool)
        paths = dict.fromkeys(("well", "incapacitated", "unconscious", "dead", "ticks"), "")
        for taken in range(1, points + 1):
            row, place = divmod(taken - 1, IN_A_ROW)
            corner = f"M{1 + 12 * place + 4 * (place // 5)} {1 + 13 * row}"
            paths[(zoned and zoned.condition(taken)) or "well"] += f"{corner}h10v10h-10z"
            if taken <= pool.lost:
                paths["ticks"] += f"{corner}l10 10m0 -10l-10 10"
        return cls(pool, -(-points // IN_A_ROW), **paths)

    @property
    def height(self) -> int:
        return 13 * self.rows
