"""The Library pages."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.refusals import deleted_meanwhile, refusal_as_message, refusal_on
from characters import access
from characters.editor import views as editor
from characters.library import finding, operations
from characters.library.copies import copies_of, stamp_of
from characters.library.forms import EVERY_RIGHT, EntryForm, SaveForm
from characters.models import LibraryEntry
from characters.models.library import ROW_KINDS, Kind
from characters.names import in_order, listed

LIST = "characters/library/list.html"
FORM = "characters/library/form.html"
ON_A_PAGE = 150


def listing(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    kind = request.GET.get("kind", "")
    found = [each for each in finding.matching(viewer, request.GET.get("q", "")) if kind in ("", each.kind)]
    found.sort(key=lambda each: (Kind.values.index(each.kind), in_order(each.name)))
    page = Paginator(found, ON_A_PAGE).get_page(request.GET.get("page"))
    whole = access.library(viewer).in_bulk([each.pk for each in page])
    shown = [whole[each.pk] for each in page if each.pk in whole]
    prefetch_related_objects(shown, "creature__items", "creature__skills", "creature__powers")
    context = {
        "viewer": viewer,
        "kinds": [each for each in Kind if viewer.is_gm or each != Kind.CREATURE],
        "page": page,
        "rows": [{"entry": each, "gist": finding.in_a_few_words(viewer, each)} for each in shown],
        "is_empty": not found and not access.library(viewer).exists(),
    }
    return render(request, f"{LIST}#entries" if request.headers.get("HX-Target") == "entries" else LIST, context)


def suggestions(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """For static/js/suggestions.js."""
    viewer = campaign_access.viewer(request, campaign_id)
    kinds = [kind for kind in request.GET.get("kinds", "").split() if kind in Kind.values]
    typed = request.GET.get("q", "")[: finding.LONGEST_SEARCH]
    found = finding.suggested(viewer, kinds, typed)
    if not found and kinds and kinds[0] in ROW_KINDS and (name := finding.without_numbers(kinds[0], typed)):
        found = finding.suggested(viewer, kinds, name)
    entries = [
        {"id": each.pk, "name": each.name, "kind": each.kind, "gist": finding.in_a_few_words(viewer, each)}
        for each in found
    ]
    return JsonResponse({"entries": entries})


def add(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    if kind not in Kind.values or kind == Kind.CREATURE:
        raise Http404
    form = EntryForm(viewer, LibraryEntry(kind=kind, open_to_players=True), request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            added = operations.add_entry(viewer, kind, form.edits(), form.row_edits())
            messages.success(request, f"{added} is in the library.")
            return redirect(request.path) if "another" in request.POST else redirect("library", campaign_id)
    return render(request, FORM, {"viewer": viewer, "form": form, "entry": form.entry})


def entry(request: HttpRequest, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    """A GM changes it here, and a player reads it."""
    viewer = (campaign_access.gm if request.method == "POST" else campaign_access.viewer)(request, campaign_id)
    found = access.library(viewer).filter(pk=entry_id).first()
    if found is None:
        return _deleted(request, viewer, entry_id)
    if found.creature:
        return redirect(found.creature)
    context: dict[str, Any] = {"viewer": viewer, "entry": found}
    if not viewer.is_gm:
        return render(request, "characters/library/entry.html", {**context, "details": finding.details(viewer, found)})
    form = EntryForm(viewer, found, request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            changed = operations.change_entry(viewer, entry_id, form.edits(), form.row_edits())
            messages.success(request, f"{changed} is saved.")
            return _to_its_copies(viewer, [changed]) or redirect("library", campaign_id)
    context |= {"form": form, "copies": list(copies_of(viewer.campaign, [found])), "withheld": finding.withheld(found)}
    return render(request, FORM, context)


def _deleted(request: HttpRequest, viewer: Viewer, entry_id: UUID) -> HttpResponse:
    kind = request.POST.get("kind-of-entry", "")
    if kind not in Kind.values:
        raise Http404
    form = EntryForm(viewer, LibraryEntry(pk=entry_id, kind=kind, name=request.POST.get("name", "")), request.POST)
    deleted_meanwhile(form)
    return render(request, FORM, {"viewer": viewer, "form": form, "entry": form.entry}, status=404)


def _to_its_copies(viewer: Viewer, entries: list[LibraryEntry]) -> HttpResponse | None:
    behind = next((copy for copy in copies_of(viewer.campaign, entries) if copy.update.changes), None)
    return redirect("library_copies", viewer.campaign.pk, behind.entry.pk) if behind else None


@require_POST
def delete(request: HttpRequest, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    with refusal_as_message(request):
        operations.delete_entry(viewer, entry_id)
        messages.success(request, "It is deleted. Every copy of it stays as it is.")
    return redirect("library", campaign_id)


def copies(request: HttpRequest, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    found = get_object_or_404(access.library(viewer), pk=entry_id)
    if request.method == "POST":
        with refusal_as_message(request):
            done = operations.update_copies(
                viewer, entry_id, request.POST.getlist("copy"), request.POST.get("stamp", "")
            )
            messages.success(request, f"{done} {'copy is' if done == 1 else 'copies are'} updated.")
        return redirect(request.path)
    every = list(copies_of(viewer.campaign, [found]))
    context = {
        "viewer": viewer,
        "entry": found,
        "stamp": stamp_of(found),
        "behind": [each for each in every if each.update.changes],
        "others": [each for each in every if not each.update.changes],
    }
    return render(request, "characters/library/copies.html", context)


@require_POST
def open_kit_row(request: HttpRequest, campaign_id: UUID, kind: str, key: str) -> HttpResponse:
    return editor.rarer_boxes(request, campaign_access.gm(request, campaign_id), EVERY_RIGHT, kind, key)


@require_POST
def add_kit_list(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    return editor.listed_rows(request, campaign_access.gm(request, campaign_id), EVERY_RIGHT, kind, ROW_KINDS)


def save_from_a_sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_run(request, character_id, patterns=True)
    viewer = character_access.viewer
    form = SaveForm(character_access, request.POST or None)
    if form.is_valid():
        typed = form.cleaned_data
        with refusal_on(form):
            saved = operations.save_from_a_sheet(
                viewer, character_id, typed["rows"], typed["name"], typed["open_to_players"]
            )
            messages.success(request, f"Saved to the library: {listed([each.name for each in saved])}.")
            return _to_its_copies(viewer, saved) or redirect(character_access.character)
    context = {"viewer": viewer, "character": character_access.character, "form": form}
    return render(request, "characters/library/save.html", context)
