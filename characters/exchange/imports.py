"""The pages that take files in."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import access as campaign_access
from campaign.access import Viewer
from characters import access
from characters.exchange.campaign import reading as whole
from characters.exchange.character.preview import Preview, arrival_id
from characters.exchange.format.reading import BadFile
from characters.exchange.forms import CampaignForm, CharactersForm, Upload, in_a_sentence
from characters.models import Note
from rules.numbers import count


def characters(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    if "upload" in request.POST:
        return _confirm(request, viewer, Upload.unpacked(request.POST["upload"], viewer.campaign))
    form = CharactersForm(viewer.campaign, *(request.POST, request.FILES) if request.method == "POST" else ())
    if form.is_valid():
        return _preview(request, viewer, form.upload, form.preview, form)
    return render(request, "characters/exchange/exchange.html", {"viewer": viewer, "form": form})


def campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST, request.FILES) if request.method == "POST" else CampaignForm()
    if form.is_valid():
        try:
            imported = whole.import_campaign(form.cleaned_data["file"], campaign_access.person(request))
        except BadFile as error:
            form.add_error("file", in_a_sentence(error))
        else:
            messages.success(request, _what_is_left_to_do(imported))
            return redirect(imported.campaign)
    return render(request, "characters/exchange/import_campaign.html", {"form": form})


def _preview(
    request: HttpRequest, viewer: Viewer, upload: Upload, preview: Preview, form: CharactersForm
) -> HttpResponse:
    packed = "" if preview.bad_rows else upload.packed(preview)
    context = {"viewer": viewer, "preview": preview, "upload": upload, "packed": packed, "form": form}
    return render(request, "characters/exchange/preview.html", context)


def _confirm(request: HttpRequest, viewer: Viewer, upload: Upload) -> HttpResponse:
    with transaction.atomic():
        viewer.campaign.lock()
        if access.known(viewer).filter(pk=arrival_id(upload.request_id)).exists():
            messages.info(request, "That was already imported, so it was not imported twice.")
            return redirect(viewer.campaign)
        try:
            preview = Preview.of(viewer.campaign, upload.filename, upload.content)
        except BadFile as error:
            messages.error(request, in_a_sentence(error))
            return redirect("exchange", viewer.campaign.pk)
        if preview.bad_rows or preview.digest != upload.previewed:
            messages.warning(request, "The campaign has changed since the preview. Nothing is imported yet.")
            return _preview(request, viewer, upload, preview, CharactersForm(viewer.campaign))
        first, *others = preview.store(upload.request_id, viewer.person)
    who = count(len(others) + 1, "character") if others else first
    messages.success(request, f"Imported {who}, hidden and with no player.")
    return redirect(viewer.campaign if others else first)


def _what_is_left_to_do(imported: whole.Imported) -> str:
    told = [f"Imported {imported.campaign}. You are its GM."]
    if people := [f"{each.name} ({', '.join(each.plays)})" if each.plays else each.name for each in imported.to_invite]:
        told.append(f"Invite these people again: {'; '.join(people)}"[:1000] + ".")
    if notes := imported.campaign.notes.filter(audience=Note.Audience.CHOSEN).count():
        told.append(f"Only GMs can read {count(notes, 'note')} for chosen players, until you choose them again.")
    return " ".join(told)
