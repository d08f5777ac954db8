"""Searching, filtering, sorting and paging the GM's roster and a player's party."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import QueryDict

from campaign.access import Viewer
from campaign.forms.fields import StoredChoiceField, offer
from characters import access, names
from characters.models import Character, Injury
from characters.roster.summaries import Summary, summaries_of
from characters.sheet import Sheet, sheets_for
from rules.health import Condition

PAGE_SIZE = 50
_OPEN_WOUNDS = Injury.objects.filter(character=OuterRef("pk"), left__gt=0)
SHOW = {
    "": ("Everyone in play", Q(retired=False)),
    "pcs": ("Player characters", Q(retired=False, is_npc=False)),
    "npcs": ("NPCs", Q(retired=False, is_npc=True)),
    "hurt": ("The hurt", Q(Exists(_OPEN_WOUNDS), retired=False)),
    "hidden": ("Hidden", Q(retired=False, hidden=True)),
    "parked": ("Off the clock", Q(retired=False, parked=True)),
    "waiting": ("Awaiting approval", Q(retired=False, approved=False)),
    "retired": ("Retired", Q(retired=True)),
}
SORT = {"": "Players first", "name": "Name", "player": "Player", "species": "Species", "health": "Worst hurt first"}


def with_their_sheets(viewer: Viewer, characters: list[Character]) -> list[tuple[Character, Sheet]]:
    return list(zip(characters, sheets_for(viewer, characters), strict=True))


def page_of_others(viewer: Viewer, number: str | None) -> tuple["Page[Any]", list[Character]]:
    """Those whom a player knows and does not play, with the player characters first."""
    others = access.known(viewer).exclude(player=viewer.member).filter(retired=False)
    rows = others.order_by("pk").values_list("pk", "is_npc", "name", named=True)
    in_order = sorted(rows, key=lambda row: (row.is_npc, names.in_order(row.name)))
    return _page_of(viewer, [row.pk for row in in_order], number)


class RosterFilter(forms.Form):
    q = forms.CharField(label="Search", required=False, widget=forms.SearchInput({"autocomplete": "off"}))
    show = forms.ChoiceField(required=False, choices=[(key, label) for key, (label, _) in SHOW.items()])
    group = StoredChoiceField(required=False, empty_label="Any")
    sort = forms.ChoiceField(required=False, choices=list(SORT.items()))

    def __init__(self, viewer: Viewer, data: QueryDict) -> None:
        super().__init__(data)
        self.viewer = viewer
        offer(self.fields["group"], access.groups(viewer))
        # A link to a group that has since emptied shows the whole roster, not an error.
        self.errors.clear()

    def page(self) -> tuple["Page[Any]", list[Summary]]:
        """Names are matched and ordered here, since the two databases fold and sort them differently."""
        page, characters = _page_of(self.viewer, self._ids(), self.data.get("page"))
        return page, summaries_of(self.viewer, characters)

    def _ids(self) -> list[UUID]:
        chosen = self.cleaned_data
        characters = access.known(self.viewer).filter(SHOW[chosen.get("show", "")][1])
        if chosen.get("group"):
            characters = characters.filter(groups=chosen["group"])
        words = names.folded(chosen.get("q", "")).split()
        columns = ("pk", "name", "is_npc", "player__user__username", "species__name", "groups__name")
        matching = {
            row.pk: row
            for row in characters.order_by("pk").values_list(*columns, named=True)
            if not words or _matches(words, row.name, row.player__user__username, row.species__name, row.groups__name)
        }
        first = self._first_key(chosen.get("sort", ""), characters)
        return [row.pk for row in sorted(matching.values(), key=lambda row: (first(row), names.in_order(row.name)))]

    def _first_key(self, sort: str, characters: QuerySet[Character]) -> Callable[[Any], Any]:
        if sort == "health":
            hurt = list(characters.filter(Exists(_OPEN_WOUNDS)))
            harm = {character.pk: _harm(sheet) for character, sheet in with_their_sheets(self.viewer, hurt)}
            return lambda row: (row.pk not in harm, harm.get(row.pk))
        keys: dict[str, Callable[[Any], Any]] = {
            "": lambda row: row.is_npc,
            "name": lambda row: "",
            "player": lambda row: (not row.player__user__username, names.folded(row.player__user__username or "")),
            "species": lambda row: names.folded(row.species__name or ""),
        }
        return keys[sort]


def _page_of(viewer: Viewer, ids: list[UUID], number: str | None) -> tuple["Page[Any]", list[Character]]:
    page = Paginator(ids, PAGE_SIZE).get_page(number)
    found = access.with_faces(access.known(viewer)).order_by().in_bulk(page.object_list)
    return page, [found[pk] for pk in page.object_list if pk in found]


def _matches(words: list[str], *texts: str | None) -> bool:
    haystack = names.folded(" ".join(filter(None, texts)))
    return all(word in haystack for word in words)


def _harm(sheet: Sheet) -> tuple[int, Fraction]:
    """Worst first: by condition, then by all the DP lost against the maximum."""
    worst = list(Condition).index(sheet.health.conditions[0] if sheet.health.conditions else Condition.OVERLOADED)
    return worst, -Fraction(sum(wound.left for wound in sheet.health.wounds), sheet.health.pools[0].maximum)
