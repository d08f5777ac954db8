from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaign import access
from campaign.access import Viewer
from campaign.forms.refusals import refusal_as_message, refusal_on
from characters.exchange.format.reading import BadFile
from characters.exchange.forms import AnswersForm, LibraryForm, NewCampaignForm, Upload, nothing_imported
from characters.exchange.library import file, operations
from characters.exchange.library.preview import LibraryPreview


def start_campaign(request: HttpRequest) -> HttpResponse:
    caller = access.caller(request)
    form = NewCampaignForm(caller, request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            return redirect(operations.start_campaign(caller, **form.cleaned_data))
    return render(request, "campaign/start.html", {"form": form})


def import_library(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    if "upload" in request.POST:
        return _confirm(request, viewer, Upload.unpacked(request.POST["upload"], viewer.campaign))
    form = LibraryForm(viewer, *(request.POST, request.FILES) if request.method == "POST" else ())
    if form.is_valid():
        return _preview(request, form.upload, form.preview)
    return render(request, "characters/exchange/library.html", {"viewer": viewer, "form": form})


@require_safe
def starter(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The starter library is previewed and imported like any other file."""
    viewer = access.gm(request, campaign_id)
    if not (content := file.starter_content(viewer.campaign.ruleset)):
        messages.info(request, f"{viewer.campaign.ruleset.name} comes with no starter library.")
        return redirect("library", campaign_id)
    try:
        preview = LibraryPreview.of(viewer, "starter.json", content)
    except BadFile as error:
        return _refused(request, viewer, error)
    return _preview(request, Upload("starter.json", content), preview)


def _refused(request: HttpRequest, viewer: Viewer, error: BadFile) -> HttpResponse:
    messages.error(request, nothing_imported(error))
    return redirect("import_library", viewer.campaign.pk)


def _preview(request: HttpRequest, upload: Upload, preview: LibraryPreview) -> HttpResponse:
    context = {
        "viewer": preview.viewer,
        "preview": preview,
        "packed": upload.packed(preview),
        "answers": AnswersForm(preview.questions),
        "ticked": set(request.POST.getlist("replace")),
    }
    return render(request, "characters/exchange/library_preview.html", context)


def _confirm(request: HttpRequest, viewer: Viewer, upload: Upload) -> HttpResponse:
    try:
        preview = LibraryPreview.of(viewer, upload.filename, upload.content, request.POST.dict())
    except BadFile as error:
        return _refused(request, viewer, error)
    wanted = request.POST.get("do")
    if wanted == "preview":
        return _preview(request, upload, preview)
    if not preview.questions.are_answered:
        messages.warning(request, "Answer each question first. Nothing is imported yet.")
    elif preview.digest != upload.previewed:
        messages.warning(request, "What differs from the library has changed. Look again: nothing is imported yet.")
    else:
        replacing = (
            [each.seen for each in preview.differing] if wanted == "replace" else request.POST.getlist("replace")
        )
        with refusal_as_message(request):
            written = operations.import_library(viewer, preview.incoming, replacing)
            messages.success(request, f"Imported {written:,} {'entry' if written == 1 else 'entries'}.")
            return redirect("library", viewer.campaign.pk)
    return _preview(request, upload, preview)
