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
from characters.models.character import IN_THE_PARTY
from characters.roster.summaries import Summary, summaries_of
from characters.sheet import Sheet, sheets_for
from rules.health import Condition

PAGE_SIZE = 50
_OPEN_WOUNDS = Injury.objects.filter(character=OuterRef("pk"), left__gt=0)
SHOW = {
    "": ("All in play", Q(retired=False)),
    "pcs": ("Player characters", Q(retired=False, is_npc=False)),
    "npcs": ("NPCs", Q(retired=False, is_npc=True)),
    "hurt": ("The hurt", Q(Exists(_OPEN_WOUNDS), retired=False)),
    "hidden": ("Hidden", Q(retired=False, hidden=True)),
    "parked": ("Off the clock", Q(retired=False, parked=True)),
    "waiting": ("Awaiting approval", Q(retired=False, approved=False)),
    "retired": ("Retired", Q(retired=True)),
}
SORT = {
    "": "Party first",
    "name": "By name",
    "player": "By player",
    "species": "By species",
    "health": "Worst hurt first",
}


def with_their_sheets(viewer: Viewer, characters: list[Character]) -> list[tuple[Character, Sheet]]:
    return list(zip(characters, sheets_for(viewer, characters), strict=True))


def page_of_others(viewer: Viewer, number: str | None) -> tuple["Page[Any]", list[Character]]:
    """Those whom a player knows and does not play, with the party first."""
    others = access.known(viewer).exclude(player=viewer.member).filter(retired=False).alias(party=IN_THE_PARTY)
    return _page_of(
        viewer, list(others.order_by("-party", "is_npc", "name_order", "pk").values_list("pk", flat=True)), number
    )


class RosterFilter(forms.Form):
    q = forms.CharField(
        required=False,
        widget=forms.SearchInput({"autocomplete": "off", "placeholder": "Search", "aria-label": "Search"}),
    )
    show = forms.ChoiceField(
        required=False,
        choices=[(key, label) for key, (label, _) in SHOW.items()],
        widget=forms.Select({"aria-label": "Show"}),
    )
    group = StoredChoiceField(required=False, empty_label="Any group", widget=forms.Select({"aria-label": "Of group"}))
    sort = forms.ChoiceField(required=False, choices=list(SORT.items()), widget=forms.Select({"aria-label": "Sort"}))

    def __init__(self, viewer: Viewer, data: QueryDict) -> None:
        super().__init__(data)
        self.viewer = viewer
        offer(self.fields["group"], access.groups(viewer))
        # A link to a group that has since emptied shows the whole roster, not an error.
        self.errors.clear()
        self.words = names.ascii_lower(self.cleaned_data.get("q", "")).split()
        self.shown = self.cleaned_data.get("show", "")
        self.sorted_by = self.cleaned_data.get("sort", "")

    @property
    def leaves_some_out(self) -> bool:
        return bool(self.shown or self.cleaned_data.get("group"))

    def page(self) -> tuple["Page[Any]", list[Summary]]:
        sections = {row.pk: self._section(row) for row in self._rows()}
        page, characters = _page_of(self.viewer, list(sections), self.data.get("page"))
        return page, summaries_of(self.viewer, characters, sections)

    def _rows(self) -> list[Any]:
        """Names are matched here, since the two databases fold them differently."""
        characters = access.known(self.viewer)
        # A plain search finds the retired as well.
        if self.shown or not self.words:
            characters = characters.filter(SHOW[self.shown][1])
        if group := self.cleaned_data.get("group"):
            characters = characters.filter(groups=group)
        searched = ("name", "player__user__username", "species__name", "groups__name")
        columns = ("pk", "name_order", "is_npc", "is_object", "retired", "party", *searched)
        matching = {
            row.pk: row
            for row in characters.annotate(party=IN_THE_PARTY).order_by("pk").values_list(*columns, named=True)
            if not self.words or _matches(self.words, *(getattr(row, column) for column in searched))
        }
        first = self._first_key(characters)
        return sorted(matching.values(), key=lambda row: (row.retired, first(row), row.name_order))

    def _first_key(self, characters: QuerySet[Character]) -> Callable[[Any], Any]:
        if self.sorted_by == "health":
            hurt = list(characters.filter(Exists(_OPEN_WOUNDS)))
            harm = {character.pk: _harm(sheet) for character, sheet in with_their_sheets(self.viewer, hurt)}
            return lambda row: (row.pk not in harm, harm.get(row.pk))
        keys: dict[str, Callable[[Any], Any]] = {
            "": lambda row: (not row.party, row.is_object, row.is_npc),
            "name": lambda row: "",
            "player": lambda row: (not row.player__user__username, names.ascii_lower(row.player__user__username or "")),
            "species": lambda row: names.ascii_lower(row.species__name or ""),
        }
        return keys[self.sorted_by]

    def _section(self, row: Any) -> str:
        """The heading that a row stands under."""
        if row.retired:
            return "Retired"
        if self.sorted_by:
            return SORT[self.sorted_by]
        if row.party:
            return "The party"
        return "Objects" if row.is_object else "NPCs"


def _page_of(viewer: Viewer, ids: list[UUID], number: str | None) -> tuple["Page[Any]", list[Character]]:
    page = Paginator(ids, PAGE_SIZE).get_page(number)
    found = access.with_faces(access.known(viewer)).order_by().in_bulk(page.object_list)
    return page, [found[pk] for pk in page.object_list if pk in found]


def _matches(words: list[str], *texts: str | None) -> bool:
    haystack = names.ascii_lower(" ".join(filter(None, texts)))
    return all(word in haystack for word in words)


def _harm(sheet: Sheet) -> tuple[int, Fraction]:
    """Worst first: by condition, then by all the DP lost against the maximum."""
    worst = list(Condition).index(sheet.health.conditions[0] if sheet.health.conditions else Condition.OVERLOADED)
    return worst, -Fraction(sum(wound.left for wound in sheet.health.wounds), sheet.health.pools[0].maximum)
