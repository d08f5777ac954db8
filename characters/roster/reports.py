"""How a character is, in the one line that a list has for it."""

from dataclasses import dataclass

from campaign.access import Viewer
from characters import access
from characters.health.mark import Mark, mark_of, shade
from characters.health.prognosis import Prognosis
from characters.models import Character
from characters.sheet import Sheet
from rules.actions import Part
from rules.body.views import PartView
from rules.numbers import show


@dataclass(frozen=True)
class Report:
    """How someone is. A viewer who may not read their sheet gets one word and nothing else."""

    words: tuple[str, ...]
    is_grave: bool
    mark: Mark | None = None
    limbs: tuple[str, ...] = ()
    outlook: str = ""


def report_for(viewer: Viewer, character: Character, sheet: Sheet) -> Report:
    if access.may_read(viewer, character):
        return full_report(character, sheet)
    return Report((sheet.health.word,), bool(sheet.health.conditions))


def full_report(character: Character, sheet: Sheet) -> Report:
    health = sheet.health
    limbs = tuple(filter(None, map(_if_bad, health.parts)))
    # A wound that is off the clock stands still, so no date would come true.
    outlook = _outlook(sheet) if health.wounds and character.on_the_clock else ""
    words = tuple(each.value for each in health.conditions) or (health.word,)
    return Report(words, bool(health.conditions), mark_of(health), limbs, outlook)


def _if_bad(part: PartView) -> str:
    """The DP of the mark are the Body's, so only these words give the score of another part."""
    if part.useless:
        return f"{part.name.lower()} {'destroyed' if part.destroyed else 'useless'}"
    if part.part is not Part.BODY and shade(part.lost, part.maximum) > 1:
        return f"{part.name.lower()} {show(part.score)}/{part.maximum}"
    return ""


def _outlook(sheet: Sheet) -> str:
    prognosis = Prognosis(sheet)
    if not prognosis.can_heal:
        return ""
    fit_at = prognosis.outlook.fit_at
    if fit_at is None:
        return "will not recover without help"
    if fit_at == sheet.clock:
        return "will heal no further"
    assert sheet.calendar is not None
    proviso = ", if treated now" if prognosis.forecast.supposing else ""
    lasting = ", with lasting harm" if prognosis.forecast.lasting else ""
    return f"fit on {sheet.calendar.show_due(fit_at, sheet.clock)}{lasting}{proviso}"
