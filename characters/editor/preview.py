"""What the server sends back as someone types: the figures, and which of them moved."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString, mark_safe

from campaign.site.cached_include import cached_include
from characters.sheet import Sheet
from rules.figures import Figure
from rules.health import Condition


@dataclass(frozen=True)
class LiveFigures:
    sheet: Sheet
    before: Sheet

    @cached_property
    def sections(self) -> list[tuple[str, SafeString]]:
        return [
            (section.title, mark_safe("".join(map(self._html, section.figures)))) for section in self.sheet.sections
        ]

    @property
    def moved(self) -> list[tuple[Figure, str]]:
        return [(figure, was) for figure in self.sheet.figures.values() if (was := self._was(figure))]

    @property
    def overloaded(self) -> bool:
        return Condition.OVERLOADED in self.sheet.health.conditions

    def _html(self, figure: Figure) -> str:
        """A keystroke moves only a few of a sheet's figures, and the rest need not be written out again."""
        # A template is slow to find that a name was not given.
        unused = {"in_play": False, "name_only": False}
        return cached_include("characters/sheet/figure.html", figure=figure, was=self._was(figure), **unused)

    def _was(self, figure: Figure) -> str:
        """What it showed before the typing, if it has moved."""
        was = self.before.figures.get(figure.key, figure)
        return was.shown if was is not figure and was.shown != figure.shown else ""
