"""The PDFs that take too long for a request."""

from uuid import UUID

from django.urls import reverse

from campaign.access import Viewer
from campaign.models import Job, JobFile
from campaign.refusals import NotFound, one_or_not_found
from campaign.site.jobs import Attempt, job_kind
from campaign.writing import require_gm
from characters import access
from characters.models import Character
from characters.printing import pool, printouts
from characters.printing.printouts import Printout


@job_kind
def make_pack(attempt: Attempt, character_ids: list[str], paper: str, explained: bool, two_sided: bool) -> None:
    viewer = attempt.viewer()
    chosen = _with_sheets(viewer, character_ids)
    _draw(attempt, viewer, printouts.pack(viewer.campaign, chosen, paper, explained=explained, two_sided=two_sided))


@job_kind
def make_cards(attempt: Attempt, character_ids: list[str], paper: str) -> None:
    viewer = attempt.viewer()
    require_gm(viewer)
    _draw(attempt, viewer, printouts.cards(viewer.campaign, _with_sheets(viewer, character_ids), paper))


def own_print(viewer: Viewer, job_id: UUID) -> Job:
    """The viewer's own, and only while they may still see all that is in it."""
    kinds = [make_pack.name, make_cards.name] if viewer.is_gm else [make_pack.name]
    job = one_or_not_found(viewer.person.jobs.filter(kind__in=kinds, campaign_id=viewer.campaign.pk), pk=job_id)
    ids = set(job.arguments["character_ids"])
    if job.succeeded and not viewer.is_gm and access.readable(viewer).filter(pk__in=ids).count() != len(ids):
        raise NotFound
    return job


def _with_sheets(viewer: Viewer, character_ids: list[str]) -> list[Character]:
    readable = access.with_sheets(access.readable(viewer, patterns=True)).prefetch_related("counters")
    found = {str(each.pk): each for each in readable.filter(pk__in=character_ids)}
    if found.keys() != set(character_ids):
        raise NotFound("One of those characters is no longer on the list. Choose them again.")
    return [found[pk] for pk in character_ids]


def _draw(attempt: Attempt, viewer: Viewer, printout: Printout) -> None:
    pdfs = []
    for pdf in pool.each(printout.documents):
        pdfs.append(pdf)
        # Joining them is the last part.
        attempt.report(len(pdfs), of=printout.parts + 1)
    joined = pool.joined(pdfs, printout.title, two_sided=printout.two_sided)
    address = reverse("print_job", args=[viewer.campaign.pk, attempt.job.pk])
    with attempt.batch():
        JobFile.objects.create(job=attempt.job, content=joined)
        attempt.finish(address=address, filename=printout.filename, version=viewer.version)
