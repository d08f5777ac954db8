from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaign import access
from campaign.models import Job
from campaign.site import errors


@require_safe
def job(request: HttpRequest, job_id: UUID) -> HttpResponse:
    """Shows how far a job is, and sends its person on when it has succeeded."""
    job = get_object_or_404(access.person(request).jobs, pk=job_id)
    if errors.from_htmx(request):
        return progress(request, job, when_finished=request.path)
    if not job.succeeded:
        return render(request, "campaign/job.html", {"job": job})
    if message := job.result.get("message"):
        messages.success(request, message)
    return redirect(job.result.get("address", "home"))


def progress(request: HttpRequest, job: Job, when_finished: str) -> HttpResponse:
    """The answer to the polling of a job's page."""
    if job.finished_at:
        return HttpResponseClientRedirect(when_finished)
    return render(request, "campaign/job.html#progress", {"job": job})
