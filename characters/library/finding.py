"""Searching the library, and saying in a few words what an entry is."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from campaign.access import Viewer
from characters import access
from characters.editor.differences import in_words
from characters.editor.gists import gist
from characters.editor.taking import NOTATIONS, contents, fits, words_in
from characters.models import LibraryEntry
from characters.models.library import Kind, columns_of, row_from
from characters.names import listed
from rules.numbers import show_weight

MOST_SUGGESTED = 8
# An empty box offers a list to scroll through, so that a phone needs no typing.
MOST_TO_BROWSE = 60
LONGEST_SEARCH = 200


def matching(viewer: Viewer, typed: str) -> list[LibraryEntry]:
    """Their values are not read."""
    words = words_in(typed)
    return [each for each in _candidates(viewer, words).only("campaign", "kind", "name") if fits(each.name, words)]


def _candidates(viewer: Viewer, words: list[str]) -> QuerySet[LibraryEntry]:
    """By their true names. Each must still fit by its name as shown, so that a masked word finds nothing."""
    return access.library(viewer).filter(*(Q(name_order__contains=word) for word in words))


def suggested(viewer: Viewer, kinds: Iterable[str], typed: str) -> list[LibraryEntry]:
    """Those that begin with it come first. With nothing typed, kits do."""
    words = words_in(typed)
    entries = _candidates(viewer, words).filter(kind__in=kinds)
    first = Q(name_order__startswith=words[0]) if words else Q(kind=Kind.KIT)
    best = entries.order_by(ExpressionWrapper(first, BooleanField()).desc(), "name_order")
    return [each for each in best[: MOST_SUGGESTED if words else MOST_TO_BROWSE] if fits(each.name, words)]


def without_numbers(kind: str, typed: str) -> str:
    """The name in "3 torches" or "Bow 4"."""
    with suppress(ValueError, IndexError):
        return str(NOTATIONS[kind].read(typed)[0]["name"])
    return ""


def in_a_few_words(viewer: Viewer, entry: LibraryEntry) -> str:
    if entry.kind == Kind.KIT:
        names = [each.line["name"] for each in contents(viewer, entry)]
        return " · ".join(filter(None, (listed(names), entry.counters_in_words)))
    if creature := entry.creature:
        rows = (*creature.items.all(), *creature.skills.all(), *creature.powers.all())
        return " · ".join((creature.shape, *(each.name for each in rows if each.damage)))
    row = row_from(entry.kind, entry.columns)
    if entry.kind == Kind.EFFECT:
        words = [in_words(columns_of(entry.kind)["effect"].box, row.effect) or gist(row, {}), _length(row)]
    elif entry.kind == Kind.ITEM:
        words = [f"{show_weight(Fraction(row.weight))} kg" if row.weight else "", row.shown_price, gist(row, {})]
    else:
        words = [getattr(row, "kind", ""), gist(row, {})]
    return " · ".join(filter(None, words))


def _length(row: Any) -> str:
    return f"{row.lasts} {row.lasts_unit}".removesuffix("s" if row.lasts == "1" else "") if row.lasts else ""


def details(viewer: Viewer, entry: LibraryEntry) -> list[tuple[str, str]]:
    """Its columns by their labels, or a kit's contents."""
    if entry.kind == Kind.KIT:
        rows = (each.row() for each in contents(viewer, entry))
        return [(row.name, " · ".join(filter(None, (row.summary, gist(row, {}))))) for row in rows]
    row = row_from(entry.kind, entry.columns)
    return [
        (each.label(name), _length(row) if name == "lasts" else in_words(each.box, getattr(row, name)))
        for name, each in columns_of(entry.kind).items()
        if name in entry.values and name not in ("text", "lasts_unit")
    ]


def withheld(kit: LibraryEntry) -> list[str]:
    """What players do not get of an open kit."""
    hidden = kit.closed_sources() if kit.open_to_players else ()
    return [line["name"] for _, line in kit.lines() if line.get("source") in hidden]
