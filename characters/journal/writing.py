"""The pages for writing notes. Saves go through htmx, so a refusal of any kind leaves the text in its box."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaign import access as campaign_access
from campaign.forms.fields import TextField
from campaign.forms.refusals import refusal_as_message, refusal_on
from campaign.site import errors
from characters import access, history_access
from characters.journal import markdown, operations
from characters.journal.forms import NoteForm
from characters.journal.notes import NamesSomeoneHidden
from characters.masks import hidden_names_in
from characters.models import Note


def new(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    about = access.several_of(viewer, filter(None, request.GET.getlist("character")))
    form = NoteForm(viewer, None, request.POST or None, about=[str(each.pk) for each in about])
    if form.is_valid():
        with _refusal_or_warning_on(form):
            note = operations.write_note(viewer, **form.new_note(), may_name=form.cleaned_data["may_name"])
            return _saved(request, note, reverse("journal", args=[campaign_id]))
    return _show(request, form)


def edit(request: HttpRequest, campaign_id: UUID, note_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    note = history_access.own_notes(viewer).filter(pk=note_id).first()
    if note is None:
        if not request.POST or Note.objects.filter(pk=note_id).exists():
            raise Http404
        form = NoteForm(viewer, None, request.POST)
        form.add_error(None, "Someone deleted this note while you were writing. Save again to bring it back.")
        return _show(request, form)
    form = NoteForm(viewer, note, request.POST or None)
    if form.is_valid():
        with _refusal_or_warning_on(form):
            note = operations.change_note(viewer, note_id, form.edits(), form.cleaned_data["may_name"])
            return _saved(request, note, note.get_absolute_url())
    return _show(request, form)


@require_POST
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    try:
        text = TextField().clean(request.POST.get("text"))
    except ValidationError as error:
        return render(request, "characters/journal/write.html#preview", {"problem": error.messages[0]})
    is_shared = request.POST.get("audience") != Note.Audience.GMS
    context = {"html": markdown.as_html(text), "names": sorted(hidden_names_in(text, viewer)) if is_shared else []}
    return render(request, "characters/journal/write.html#preview", context)


@require_POST
def pin(request: HttpRequest, campaign_id: UUID, note_id: UUID) -> HttpResponse:
    note = operations.pin_note(campaign_access.viewer(request, campaign_id), note_id, "pin" in request.POST)
    if errors.from_htmx(request):
        return HttpResponse(status=204, headers={"HX-Trigger": "pinned"})
    return redirect(note)


@require_POST
def delete(request: HttpRequest, campaign_id: UUID, note_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    note = get_object_or_404(history_access.own_notes(viewer), pk=note_id)
    form = NoteForm(viewer, note, request.POST)
    form.full_clean()
    with refusal_as_message(request):
        operations.delete_note(viewer, note_id, form.cleaned_data.get("version_seen") or 0)
        messages.success(request, "The note is deleted.")
        return _go(request, reverse("journal", args=[campaign_id]))
    return _go(request, note.get_absolute_url())


@contextmanager
def _refusal_or_warning_on(form: NoteForm) -> Iterator[None]:
    with refusal_on(form):
        try:
            yield
        except NamesSomeoneHidden as warning:
            form.allow_next_time(warning.names)
            raise


def _saved(request: HttpRequest, note: Note, address: str) -> HttpResponse:
    messages.success(request, f"The note is saved. Who can read it: {note.get_audience_display()}.")
    return _go(request, address)


def _show(request: HttpRequest, form: NoteForm) -> HttpResponse:
    part = "#form" if form.is_bound and errors.from_htmx(request) else ""
    return render(request, f"characters/journal/write.html{part}", {"viewer": form.viewer, "form": form})


def _go(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if errors.from_htmx(request) else redirect(address)
