"""`{% navigation viewer as entries %}`: which of a campaign's pages stand in the masthead, and which under Table."""

from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.access import Viewer

register = template.Library()

INJURIES = "admin:characters_injury_changelist"
LABELS = {
    "roster": "Roster",
    "encounters": "Encounter",
    "clock": "Clock",
    INJURIES: "Injuries",
    "rolls": "Rolls",
    "stash": "Stash",
    "awards": "Awards",
    "library": "Library",
    "print": "Print",
    "people": "People",
    "species": "Species",
    "house_rules": "House rules",
    "campaign_settings": "Settings",
}


@dataclass(frozen=True)
class Layout:
    """Where each page is offered, by the name of its URL."""

    row: tuple[str, ...]
    row_on_a_phone: tuple[str, ...]
    under_table: tuple[str, ...]
    journal_label: str


FOR_A_GM = Layout(
    row=("roster", "encounters", "clock", INJURIES, "journal", "library", "print"),
    row_on_a_phone=("roster", "encounters", INJURIES),
    under_table=("rolls", "awards", "stash", "people", "species", "house_rules", "campaign_settings"),
    journal_label="Journal",
)
FOR_A_PLAYER = Layout(
    row=("roster", "encounters", "rolls", "stash", "journal", "library", "print"),
    row_on_a_phone=("roster", "encounters", "journal"),
    under_table=("people", "species", "house_rules"),
    journal_label="Story",
)


@dataclass(frozen=True)
class Entries:
    in_the_row: SafeString
    under_table: SafeString
    is_under_table: bool


@register.simple_tag(takes_context=True)
def navigation(context: template.RequestContext, viewer: Viewer) -> Entries:
    layout = FOR_A_GM if viewer.is_gm else FOR_A_PLAYER
    here = _section(getattr(context.request.resolver_match, "view_name", ""))
    return _entries(viewer.campaign.pk, layout, here, viewer.campaign.ruleset.has_species)


def _section(view_name: str) -> str:
    if view_name.startswith("admin:"):
        return INJURIES
    if "library" in view_name:
        return "library"
    return "encounters" if "encounter" in view_name else view_name


@lru_cache(maxsize=2048)
def _entries(campaign_id: UUID, layout: Layout, here: str, has_species: bool) -> Entries:
    labels = LABELS | {"journal": layout.journal_label}

    def link(name: str, kind: str = "") -> str:
        current = "page" if name == here else "false"
        address = _address(name, campaign_id)
        return format_html('<a class="{}" href="{}" aria-current="{}">{}</a>', kind, address, current, labels[name])

    row = [link(name, "" if name in layout.row_on_a_phone else "wide") for name in layout.row]
    folded = [link(name, "folded") for name in layout.row if name not in layout.row_on_a_phone]
    rest = [link(name) for name in layout.under_table if has_species or name != "species"]
    return Entries(mark_safe("\n".join(row)), mark_safe("\n".join(folded + rest)), here in layout.under_table)


def _address(name: str, campaign_id: UUID) -> str:
    if name == INJURIES:
        return f"{reverse(name)}?character__campaign__id__exact={campaign_id}"
    return reverse(name, args=[campaign_id])
