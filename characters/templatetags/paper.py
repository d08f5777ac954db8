"""Ways of showing a value on paper."""

import re
import unicodedata
from collections.abc import Iterator

from django import template
from django.utils.html import linebreaks
from django.utils.safestring import SafeString

from characters.sheet import Sheet
from rules.effects import on_a_chance
from rules.figures import Figure
from rules.numbers import show
from rules.play.requests import Avoidance, Reaction

register = template.Library()

# The figures that a d100 is rolled against as they stand.
CHANCES = {*(f"avoid_{each}" for each in Avoidance), *(f"reaction_{each}" for each in Reaction)}
# Each line costs as much as fifty letters. A text with more lines than these two allow has its short ones run together.
LINES_FOR_ANY_TEXT = 200
LETTERS_FOR_ANOTHER_LINE = 50
RUN_TOGETHER_UP_TO = 1000
WHERE_A_LINE_ENDED = "¶ "
# Where WeasyPrint finds no place to break near the end of a line, it lays out all the rest of the paragraph again.
LONGEST_LINE = 2000
LONGEST_WORD = 60
MAY_BREAK_HERE = "\N{ZERO WIDTH SPACE}"
# A space alone is not enough: no line may start with a closing bracket, say.
_BEFORE_A_WORD = re.compile(r"(?<=\w )(?=\w)|(?<=[.,;:!?] )(?=\w)")


@register.filter
def as_played(figure: Figure, sheet: Sheet) -> str:
    """A chance is the whole number to roll against, with the effects on its roll, as a skill's is."""
    if figure.error or not (figure.key in CHANCES or figure.key in sheet.house.rolled):
        return figure.shown_in_play
    added = on_a_chance(sheet.character.effects, figure.key, "", is_an_attack=False)
    return show(sheet.ruleset.d100.whole(figure.value + sum(term.value for term in added)))


@register.filter
def after_a_number(unit: str) -> str:
    return unit if unit in ("", "%") else f" {unit}"


@register.filter
def prose_for_paper(text: str) -> SafeString:
    """Sets people's own text so that a renderer's time follows its length, whatever its shape. No letter is lost."""
    lines = text.splitlines()
    if len(lines) > LINES_FOR_ANY_TEXT + len(text) // LETTERS_FOR_ANOTHER_LINE:
        lines = list(_run_together(lines))
    pieces = (piece for line in lines for piece in _joined(_words(line), "", up_to=LONGEST_LINE))
    return SafeString(linebreaks("\n".join(pieces), autoescape=True))


def _run_together(lines: list[str]) -> Iterator[str]:
    return _joined((line for line in lines if line.strip()), WHERE_A_LINE_ENDED, up_to=RUN_TOGETHER_UP_TO)


def _joined(parts: Iterator[str], separator: str, up_to: int) -> Iterator[str]:
    """As many of the parts at a time as fit in `up_to` characters."""
    joined = next(parts, "")
    for part in parts:
        if len(joined) + len(part) > up_to:
            yield joined
            joined = part
        else:
            joined += separator + part
    yield joined


def _words(line: str) -> Iterator[str]:
    """Each with the space after it. One that is too long comes in parts, between which a line may break."""
    for word in _BEFORE_A_WORD.split(line):
        start = 0
        while len(word) - start > LONGEST_WORD:
            end = _between_letters(word, start + LONGEST_WORD // 2)
            yield word[start:end] + MAY_BREAK_HERE
            start = end
        yield word[start:]


def _between_letters(word: str, place: int) -> int:
    """The first place from here that parts no letter from its accent, and no emoji from one that it is joined to."""
    for end in range(place, place + LONGEST_WORD // 2):
        is_attached = unicodedata.category(word[end]) in ("Mn", "Mc", "Me", "Sk", "Cf")
        if not is_attached and word[end - 1] != "\N{ZERO WIDTH JOINER}":
            return end
    return place
