"""Refusals: a page for a browser, one plain sentence for htmx to show, and JSON for the API."""

import sys

from django.core.exceptions import BadRequest, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from campaign.site.hosting import disk
from rules import limits

API = "/api/"


def from_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def to_the_api(request: HttpRequest) -> bool:
    return request.path_info.startswith(API)


def as_json(status: int, reason: object) -> HttpResponse:
    return JsonResponse({"detail": str(reason)}, status=status)


def refusal(request: HttpRequest, status: int, title: str, reason: str) -> HttpResponse:
    if to_the_api(request):
        return as_json(status, reason)
    if from_htmx(request):
        return HttpResponse(reason, status=status, content_type="text/plain; charset=utf-8")
    return render(request, "campaign/refusal.html", {"title": title, "reason": reason}, status=status)


def logged_out(request: HttpRequest) -> HttpResponse:
    if to_the_api(request):
        response = as_json(401, "The token is missing, unknown or revoked. Send it as Authorization: Bearer TOKEN.")
        response["WWW-Authenticate"] = "Bearer"
        return response
    return refusal(request, 401, "Logged out", "You are logged out. Log in again in another tab.")


def too_large(request: HttpRequest) -> HttpResponse:
    if to_the_api(request):
        most = f"{limits.FILE_BYTES // 10**6} MB, and any other body {limits.API_BODY_BYTES // 1000} kB"
        return as_json(413, f"That is too much to send. A character file may be {most}.")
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
    if to_the_api(request):
        return as_json(503 if trouble else 500, trouble or "The site has a fault. Its log says more.")
    if trouble and from_htmx(request):
        return refusal(request, 503, "Cannot save", trouble)
    # Without the request, so that the page needs nothing from the database.
    return HttpResponse(render_to_string("500.html", {"disk_trouble": trouble}), status=503 if trouble else 500)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(request, 403, "That form is out of date", "Allow cookies, reload the page and try again.")
