"""The aging table. The book's own is lost, so this one is a house rule that a GM may edit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AgeBand:
    """What each stat gains from this age in human years until the next band. These are totals, not steps."""

    from_age: int
    name: str
    ST: int = 0
    AG: int = 0
    CO: int = 0
    EN: int = 0
    HE: int = 0
    IQ: int = 0
    WI: int = 0
    FO: int = 0

    def change(self, stat: str) -> int:
        return int(getattr(self, stat))


AGING_TABLE = (
    AgeBand(0, "child", ST=-40, CO=-10, EN=-20, WI=-20, FO=-20),
    AgeBand(13, "youth", ST=-10, WI=-10, FO=-10),
    AgeBand(18, "adult"),
    AgeBand(40, "middle-aged", ST=-10, AG=-10, EN=-10, WI=10),
    AgeBand(60, "old", ST=-25, AG=-25, CO=-10, EN=-25, HE=-20, WI=15),
    AgeBand(80, "venerable", ST=-45, AG=-45, CO=-25, EN=-45, HE=-40, WI=15),
)
