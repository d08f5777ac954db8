import threading
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.models.accounts import Paper
from campaign.site import errors
from campaign.site.downloads import download
from characters import access, names
from characters.printing import jobs, pool, printouts
from characters.printing.forms import CardsForm, PackForm
from characters.printing.printouts import Printout

PDF = "application/pdf"
# The server has four threads, and one stays free whatever the renderers do.
_waiting_room = threading.BoundedSemaphore(3)


@require_safe
def choose(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _print_page(request, campaign_access.viewer(request, campaign_id))


@require_POST
def set_paper(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign_access.membership(request, campaign_id)
    _paper(request)
    return HttpResponse(status=204) if errors.from_htmx(request) else redirect("print", campaign_id)


@require_safe
def sheet_pdf(request: HttpRequest, character_id: UUID) -> HttpResponse:
    opened = access.to_read(request, character_id)
    explained, for_gm = _ticked(request, "explained"), opened.viewer.is_gm and _ticked(request, "gm_notes")
    printout = printouts.sheet(opened.character, _paper(request), explained=explained, for_gm=for_gm)
    return _at_once(request, opened.viewer, printout)


@require_safe
def blank_pdf(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    return _at_once(request, viewer, printouts.blank(viewer.campaign, _paper(request)))


@require_safe
def reference_pdf(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    return _at_once(request, viewer, printouts.reference(viewer.campaign, _paper(request)))


@require_safe
def summary_pdf(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    in_play = access.known(viewer).filter(retired=False, approved=True, is_object=False)
    party = access.with_sheets(in_play.exclude(is_npc=True, followed=False))
    in_order = sorted(party, key=lambda each: (each.is_npc, names.in_order(each.name)))
    return _at_once(request, viewer, printouts.summary(viewer.campaign, in_order, _paper(request)))


@require_POST
def pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    form = PackForm(viewer, request.POST)
    if not form.is_valid():
        return _print_page(request, viewer, pack=form)
    chosen = form.cleaned_data
    printout = printouts.pack(
        viewer.campaign,
        chosen["character"],
        _paper(request),
        explained=chosen["explained"],
        two_sided=chosen["two_sided"],
    )
    return redirect(jobs.start(viewer, printout))


@require_POST
def cards(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = campaign_access.gm(request, campaign_id)
    form = CardsForm(viewer, request.POST)
    if not form.is_valid():
        return _print_page(request, viewer, cards=form)
    printout = printouts.cards(viewer.campaign, form.cleaned_data["character"], _paper(request))
    return redirect(jobs.start(viewer, printout))


@require_safe
def progress(request: HttpRequest, campaign_id: UUID, job_id: UUID) -> HttpResponse:
    viewer = campaign_access.viewer(request, campaign_id)
    job = access.print_job(viewer, job_id)
    context = {"viewer": viewer, "job": job}
    if errors.from_htmx(request):
        if job.is_ready or job.problem:
            return HttpResponseClientRedirect(f"{job.get_absolute_url()}?save=1")
        return render(request, "characters/print_job.html#progress", context)
    response = render(request, "characters/print_job.html", context)
    if job.is_ready and _ticked(request, "save"):
        response["Refresh"] = f"0; url={reverse('job_pdf', args=[campaign_id, job_id])}"
    return response


@require_safe
def job_pdf(request: HttpRequest, campaign_id: UUID, job_id: UUID) -> HttpResponse:
    job = access.print_job(campaign_access.viewer(request, campaign_id), job_id)
    if not job.is_ready:
        raise Http404
    return download(bytes(job.pdf), PDF, job.filename)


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
    """The one that was asked for, which becomes the person's usual one."""
    person = campaign_access.person(request)
    paper = (request.POST or request.GET).get("paper", person.paper).lower()
    if paper not in Paper.values:
        raise BadRequest("The paper is a4 or letter.")
    if paper != person.paper:
        person.paper = paper
        person.save(update_fields=["paper"])
    return paper


def _at_once(request: HttpRequest, viewer: Viewer, printout: Printout) -> HttpResponse:
    """The PDF itself, unless too many are waiting for theirs already."""
    if not _waiting_room.acquire(blocking=False):
        return redirect(jobs.start(viewer, printout))
    try:
        [html] = printout.documents
        return download(pool.one(html), PDF, printout.filename)
    except pool.PrintFailed as failure:
        return errors.refusal(request, 503, "That could not be printed", str(failure))
    finally:
        _waiting_room.release()
