"""Refusals: a page for a browser, and one plain sentence for htmx to show."""

import sys

from django.core.exceptions import BadRequest, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from campaign.site.hosting import disk
from rules import limits


def from_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def refusal(request: HttpRequest, status: int, title: str, reason: str) -> HttpResponse:
    if from_htmx(request):
        return HttpResponse(reason, status=status, content_type="text/plain; charset=utf-8")
    return render(request, "campaign/refusal.html", {"title": title, "reason": reason}, status=status)


def logged_out(request: HttpRequest) -> HttpResponse:
    return refusal(request, 401, "Logged out", "You are logged out. Log in again in another tab.")


def too_large(request: HttpRequest) -> HttpResponse:
    reason = (
        f"That is too much to send. A portrait may be {limits.PORTRAIT_BYTES // 10**6} MB, a text "
        f"{limits.TEXT_LENGTH:,} characters, and a sheet {limits.SKILLS} skills and {limits.ITEMS} items. "
        f"A character file may be {limits.FILE_BYTES // 10**6} MB, and a campaign {limits.CAMPAIGN_BYTES // 10**6} MB."
    )
    return refusal(request, 413, "Too large", reason)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return too_large(request)
    if isinstance(exception, BadRequest):
        return refusal(request, 400, "Not understood", str(exception))
    reason = "The site does not answer to this address, or could not read the request."
    return refusal(request, 400, "Not understood", reason)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 403, "Not allowed", str(exception) or "You may not do that here.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 404, "Not found", "There is nothing at this address, or nothing that you may see.")


def server_error(request: HttpRequest) -> HttpResponse:
    trouble = disk.trouble_behind(sys.exception())
    if trouble and from_htmx(request):
        return refusal(request, 503, "Cannot save", trouble)
    # Without the request, so that the page needs nothing from the database.
    return HttpResponse(render_to_string("500.html", {"disk_trouble": trouble}), status=503 if trouble else 500)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(request, 403, "That form is out of date", "Allow cookies, reload the page and try again.")
