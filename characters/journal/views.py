"""Reading the journal."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign import access as campaign_access
from campaign.access import Viewer
from characters import access
from characters.journal import nights, timeline
from characters.journal.events import NoteEvent
from characters.journal.forms import FilterForm
from characters.journal.search import Search
from characters.journal.sources import Sources
from characters.models import Character

PINS_SHOWN = 8


def journal(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    character = access.one_of(viewer, request.GET["character"]) if request.GET.get("character") else None
    form = FilterForm(viewer, request.GET)
    may_read = character and access.may_read(viewer, character)
    context = {"viewer": viewer, "form": form, "character": character, "may_read": may_read}
    if form.is_valid():
        context |= _found(viewer, character, form.cleaned_data)
    # A page that follows the campaign also asks through htmx, but for all of itself.
    part = "#filtered" if request.headers.get("HX-Target") == "timeline" else ""
    return render(request, f"characters/journal/journal.html{part}", context)


def note(request: HttpRequest, campaign_id: UUID, note_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    event = NoteEvent(get_object_or_404(Sources(viewer).notes(), pk=note_id))
    return render(request, "characters/journal/note.html", {"viewer": viewer, "event": event})


def _found(viewer: Viewer, character: Character | None, asked: dict[str, Any]) -> dict[str, Any]:
    page = timeline.page(Sources(viewer, asked["kind"], character, Search(asked["q"])), asked["before"])
    is_narrowed = any(asked[name] for name in ("q", "kind", "before"))
    pins = [] if is_narrowed else list(Sources(viewer, "pinned", character).notes()[: PINS_SHOWN + 1])
    return {
        "nights": nights.group(page.events, viewer),
        "older": page.older and page.older.isoformat(),
        "is_narrowed": is_narrowed,
        "pins": [NoteEvent(each) for each in pins[:PINS_SHOWN]],
        "has_more_pins": len(pins) > PINS_SHOWN,
    }
