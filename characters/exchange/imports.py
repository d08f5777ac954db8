"""The pages that take files in."""

from io import BytesIO
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import access
from campaign.access import Viewer
from campaign.forms.refusals import refusal_as_message, refusal_on
from campaign.site.jobs import uploads
from characters.exchange import operations
from characters.exchange.character.preview import ImportPreview
from characters.exchange.format.reading import BadFile
from characters.exchange.forms import AnswersForm, CampaignForm, CharactersForm, Upload, nothing_imported


def characters(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    if "upload" in request.POST:
        return _confirm(request, viewer, Upload.unpacked(request.POST["upload"], viewer.campaign))
    form = CharactersForm(viewer, *(request.POST, request.FILES) if request.method == "POST" else ())
    if form.is_valid():
        return _preview(request, viewer, form.upload, form.preview, form)
    return render(request, "characters/exchange/exchange.html", {"viewer": viewer, "form": form})


def campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST, request.FILES) if request.method == "POST" else CampaignForm()
    if form.is_valid():
        with refusal_on(form):
            return redirect(operations.import_campaign(access.caller(request), uploads.keep(form.cleaned_data["file"])))
    return render(request, "characters/exchange/import_campaign.html", {"form": form})


def _preview(
    request: HttpRequest, viewer: Viewer, upload: Upload, preview: ImportPreview, form: CharactersForm
) -> HttpResponse:
    context = {"viewer": viewer, "preview": preview, "form": form}
    # A row that has gone bad since the first preview may be mended by another answer.
    if not preview.bad_rows or (upload.previewed and preview.questions.asked):
        context |= {"packed": upload.packed(preview), "answers": AnswersForm(preview.questions)}
    return render(request, "characters/exchange/preview.html", context)


def _confirm(request: HttpRequest, viewer: Viewer, upload: Upload) -> HttpResponse:
    """The job would refuse a preview that is out of date. Finding that out here saves choosing the file again."""
    try:
        preview = ImportPreview.of(viewer.campaign, upload.filename, upload.content, request.POST.dict())
    except BadFile as error:
        messages.error(request, nothing_imported(error))
        return redirect("exchange", viewer.campaign.pk)
    if why := _why_not_yet(preview, upload):
        messages.warning(request, f"{why} Nothing is imported yet.")
        return _preview(request, viewer, upload, preview, CharactersForm(viewer))
    with refusal_as_message(request):
        kept = uploads.keep(BytesIO(upload.content))
        answers = preview.questions.answers
        return redirect(operations.import_characters(viewer, kept, upload.filename, upload.previewed, answers))
    return redirect("exchange", viewer.campaign.pk)


def _why_not_yet(preview: ImportPreview, upload: Upload) -> str:
    if preview.digest != upload.previewed:
        return "The campaign has changed since the preview."
    if not preview.questions.are_answered:
        return "Answer each question first."
    return "Some rows can no longer be read." if preview.bad_rows else ""
