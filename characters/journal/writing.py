"""Writing, pinning and deleting notes. Saves go through htmx, so a refusal of any kind leaves the text in its box."""

from uuid import UUID, uuid4

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.fields import TextField
from campaign.site import errors
from characters import access
from characters.journal import markdown
from characters.journal.forms import NoteForm
from characters.models import Note


@require_safe
def new(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The note gets its address now, so that a form that is sent twice makes one note."""
    viewer = campaign_access.viewer(request, campaign_id)
    about = access.several_of(viewer, filter(None, request.GET.getlist("character")))
    return _show(request, NoteForm(viewer, None, characters=about), uuid4())


def edit(request: HttpRequest, campaign_id: UUID, note_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    if request.method != "POST":
        return _show(request, NoteForm(viewer, get_object_or_404(access.own_notes(viewer), pk=note_id)), note_id)
    with transaction.atomic():
        viewer.campaign.lock()
        form = NoteForm(viewer, _own_or_new(viewer, note_id), request.POST)
        note = _save(form, note_id) if form.is_valid() else None
    if note is None:
        return _show(request, form, note_id)
    messages.success(request, f"The note is saved. Who can read it: {note.get_audience_display()}.")
    return _go(request, note.get_absolute_url() if note.version > 1 else reverse("journal", args=[campaign_id]))


@require_POST
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access.viewer(request, campaign_id)
    try:
        return HttpResponse(markdown.as_html(TextField().clean(request.POST.get("text"))))
    except ValidationError as error:
        return HttpResponse(format_html('<div class="error">{}</div>', error.messages[0]))


@require_POST
def pin(request: HttpRequest, campaign_id: UUID, note_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    note = get_object_or_404(access.own_notes(viewer), pk=note_id)
    access.own_notes(viewer).filter(pk=note_id).update(pinned="pin" in request.POST)
    viewer.campaign.announce(secret=note.is_secret)
    if errors.from_htmx(request):
        return HttpResponse(status=204, headers={"HX-Trigger": "pinned"})
    return redirect(note)


@require_POST
def delete(request: HttpRequest, campaign_id: UUID, note_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    with transaction.atomic():
        viewer.campaign.lock()
        note = get_object_or_404(access.own_notes(viewer), pk=note_id)
        if request.POST.get("version") != str(note.version):
            messages.warning(request, "Someone has just changed this note, so it was not deleted. Read it first.")
            return _go(request, note.get_absolute_url())
        note.delete()
        viewer.campaign.announce(secret=note.is_secret)
    messages.success(request, "The note is deleted.")
    return _go(request, reverse("journal", args=[campaign_id]))


def _own_or_new(viewer: Viewer, note_id: UUID) -> Note | None:
    note = access.own_notes(viewer).filter(pk=note_id).first()
    if note is None and Note.objects.filter(pk=note_id).exists():
        raise Http404
    return note


def _save(form: NoteForm, note_id: UUID) -> Note:
    viewer, note, data = form.viewer, form.note, form.cleaned_data
    if note and form.changes_nothing():
        return note
    was_secret = note is None or note.is_secret
    if note:
        note.version, note.edited_by_name = note.version + 1, viewer.person.username
    else:
        note = Note(id=note_id, campaign=viewer.campaign, clock=viewer.campaign.clock, pinned=data["pinned"])
        note.by, note.by_name, note.by_a_gm = viewer.person, viewer.person.username, viewer.is_gm
    note.text, note.audience = data["text"], data["audience"]
    note.save()
    note.readers.set(data["readers"])
    # Links to characters that this writer does not know of stay as they are.
    note.characters.remove(*form.linked)
    note.characters.add(*data["characters"])
    viewer.campaign.announce(secret=was_secret and note.is_secret)
    return note


def _show(request: HttpRequest, form: NoteForm, note_id: UUID) -> HttpResponse:
    part = "#form" if form.is_bound and errors.from_htmx(request) else ""
    context = {"viewer": form.viewer, "form": form, "note_id": note_id}
    return render(request, f"characters/journal/write.html{part}", context)


def _go(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if errors.from_htmx(request) else redirect(address)
