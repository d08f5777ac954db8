"""The body diagram: one SVG for the page, the admin and paper."""

from dataclasses import dataclass

from characters.health.mark import shade
from characters.health.outlines import OUTLINES, Outline
from characters.sheet import Sheet
from rules.body import views

# From unhurt to a score of 0 or less. They darken evenly, so that they still read in grey.
SHADES = ("#ffffff", "#f1d3cb", "#dc9a8d", "#8c1d18")


@dataclass(frozen=True)
class DrawnPart:
    view: views.PartView
    outline: Outline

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


def drawn_parts(sheet: Sheet) -> list[DrawnPart]:
    by_part = {view.part: view for view in sheet.health.parts}
    return [DrawnPart(by_part[part], outline) for part, outline in OUTLINES[sheet.shape].items() if part in by_part]
