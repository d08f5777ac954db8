"""The body diagram: one SVG for the page, the admin and paper."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.health.mark import shade
from characters.health.outlines import OUTLINES, Outline, Spot
from characters.models import Injury
from characters.sheet import Sheet
from rules.body import views

# From unhurt to a score of 0 or less. They darken evenly, so that they still read in grey.
SHADES = ("#ffffff", "#f1d3cb", "#dc9a8d", "#8c1d18")


@dataclass(frozen=True)
class DrawnPart:
    view: views.PartView
    outline: Outline
    # Where each is drawn, and what it tells.
    scars: tuple[tuple[Spot, str], ...] = ()

    @property
    def harm(self) -> int:
        return shade(self.view.lost, self.view.maximum)

    @property
    def fill(self) -> str:
        return SHADES[self.harm]

    @property
    def ink(self) -> str:
        """For what is drawn on the part itself."""
        return "#ffffff" if self.harm == 3 else "#2a211b"

    @property
    def remark(self) -> str:
        view = self.view
        return "destroyed" if view.destroyed else "useless" if view.useless else ""

    @property
    def spoken(self) -> str:
        """For a screen reader."""
        view = self.view
        facts = (f"{view.name} {view.score} of {view.maximum}", "bleeding" if view.bleeding_every else "", self.remark)
        return ", ".join(filter(None, facts))


def drawn_parts(sheet: Sheet, scars: Sequence[Injury] = ()) -> list[DrawnPart]:
    """A part has room for only its first few scars."""
    by_part = {view.part: view for view in sheet.health.parts}
    drawn = []
    for part, outline in OUTLINES[sheet.shape].items():
        if part in by_part:
            told = (_told(scar, sheet) for scar in scars if scar.part == part)
            drawn.append(DrawnPart(by_part[part], outline, tuple(zip(outline.scars_at, told, strict=False))))
    return drawn


def _told(scar: Injury, sheet: Sheet) -> str:
    assert sheet.calendar is not None
    return f"Scar: {scar.cause or 'a wound'}, {sheet.calendar.show_day(scar.taken_at)}"
