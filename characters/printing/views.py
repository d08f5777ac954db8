import threading
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.refusals import refusal_on
from campaign.models.accounts import Paper
from campaign.site import errors
from campaign.site.downloads import download
from campaign.site.jobs import views as job_views
from characters import access, names
from characters.printing import jobs, operations, pool, printouts
from characters.printing.forms import CardsForm, PackForm
from characters.printing.printouts import Printout

PDF = "application/pdf"
# Most of the server's threads stay free, whatever the renderers do.
_waiting_room = threading.BoundedSemaphore(pool.PROCESSES)


@require_safe
def choose(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _print_page(request, campaign_access.viewer(request, campaign_id))


@require_POST
def set_paper(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access.membership(request, campaign_id)
    operations.choose_paper(campaign_access.caller(request), _paper(request))
    return HttpResponse(status=204) if errors.from_htmx(request) else redirect("print", campaign_id)


@require_safe
def sheet_pdf(request: HttpRequest, character_id: UUID) -> HttpResponse:
    return print_a_sheet(request, access.to_read(request, character_id))


def print_a_sheet(
    request: HttpRequest, character_access: access.CharacterAccess, as_it_was: printouts.Reader | None = None
) -> HttpResponse:
    for_gm = character_access.viewer.is_gm and _ticked(request, "gm_notes")
    explained = _ticked(request, "explained")
    character = character_access.character
    # Those who only read a sheet, shared or past, do not read its history.
    chart_for = character_access.viewer if character_access.may_edit and _ticked(request, "chart") else None
    printout = printouts.sheet(
        character, _paper(request), explained=explained, for_gm=for_gm, as_it_was=as_it_was, chart_for=chart_for
    )
    return at_once(request, printout)


@require_safe
def blank_pdf(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    return at_once(request, printouts.blank(viewer.campaign, _paper(request)))


@require_safe
def reference_pdf(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    return at_once(request, printouts.reference(viewer.campaign, _paper(request)))


@require_safe
def summary_pdf(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    in_play = access.known(viewer).filter(retired=False, approved=True, is_object=False)
    party = access.with_sheets(in_play.exclude(is_npc=True, followed=False))
    in_order = sorted(party, key=lambda each: (each.is_npc, names.in_order(each.name)))
    return at_once(request, printouts.summary(viewer.campaign, in_order, _paper(request)))


@require_POST
def pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    form = PackForm(viewer, request.POST)
    if form.is_valid():
        chosen = form.cleaned_data
        with refusal_on(form):
            job = operations.print_pack(
                viewer,
                chosen["character"],
                _paper(request),
                explained=chosen["explained"],
                two_sided=chosen["two_sided"],
            )
            return redirect("print_job", campaign_id, job.pk)
    return _print_page(request, viewer, pack=form)


@require_POST
def cards(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = CardsForm(viewer, request.POST)
    if form.is_valid():
        with refusal_on(form):
            job = operations.print_cards(viewer, form.cleaned_data["character"], _paper(request))
            return redirect("print_job", campaign_id, job.pk)
    return _print_page(request, viewer, cards=form)


@require_safe
def progress(request: HttpRequest, campaign_id: UUID, job_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    job = jobs.own_print(viewer, job_id)
    if errors.from_htmx(request):
        return job_views.progress(request, job, when_finished=f"{request.path}?save=1")
    context = {"viewer": viewer, "job": job, "save_now": _ticked(request, "save")}
    return render(request, "characters/print_job.html", context)


@require_safe
def job_pdf(request: HttpRequest, campaign_id: UUID, job_id: UUID) -> HttpResponse:
    job = jobs.own_print(campaign_access.viewer(request, campaign_id), job_id)
    if not job.succeeded:
        raise Http404
    return download(bytes(job.file.content), PDF, job.result["filename"])


def _print_page(
    request: HttpRequest, viewer: Viewer, pack: PackForm | None = None, cards: CardsForm | None = None
) -> HttpResponse:
    context = {
        "viewer": viewer,
        "papers": Paper,
        "pack": pack or PackForm(viewer),
        "cards": cards or (CardsForm(viewer) if viewer.is_gm else None),
    }
    return render(request, "characters/print.html", context)


def _ticked(request: HttpRequest, name: str) -> bool:
    return request.GET.get(name) in ("1", "on")


def _paper(request: HttpRequest) -> str:
    """The one that was asked for, or else the person's usual one."""
    person = campaign_access.person(request)
    paper = (request.POST or request.GET).get("paper", person.paper).lower()
    if paper not in Paper.values:
        raise BadRequest("The paper is a4 or letter.")
    return paper


def at_once(request: HttpRequest, printout: Printout) -> HttpResponse:
    """The PDF itself, unless too many are waiting for theirs already."""
    if not _waiting_room.acquire(blocking=False):
        busy = errors.refusal(request, 503, "Waiting to print", "Others are printing. Yours will download shortly.")
        busy["Refresh"] = busy["Retry-After"] = "2"
        return busy
    try:
        [html] = printout.documents
        return download(pool.one(html), PDF, printout.filename)
    except pool.PrintFailed as failure:
        return errors.refusal(request, 503, "That could not be printed", str(failure))
    finally:
        _waiting_room.release()
