"""What the server sends back as someone types: the figures, and which of them moved."""

from dataclasses import dataclass
from functools import cached_property

from characters.sheet import Sheet
from rules.figures import Figure
from rules.health import Condition

# A figure, and the same figure before the typing if it has moved.
Shown = tuple[Figure, Figure | None]


@dataclass(frozen=True)
class Preview:
    sheet: Sheet
    before: Sheet

    @cached_property
    def sections(self) -> list[tuple[str, list[Shown]]]:
        return [(section.title, [self._shown(each) for each in section.figures]) for section in self.sheet.sections]

    @property
    def moved(self) -> list[Shown]:
        return [(figure, was) for _, figures in self.sections for figure, was in figures if was]

    @property
    def overloaded(self) -> bool:
        return Condition.OVERLOADED in self.sheet.conditions

    def _shown(self, figure: Figure) -> Shown:
        was = self.before.figures.get(figure.key)
        return figure, was if was and was.shown != figure.shown else None
