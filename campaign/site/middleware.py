from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control, patch_vary_headers

from campaign.site import errors
from rules import limits

Handler = Callable[[HttpRequest], HttpResponse]

# Room for the rest of a form that carries the largest file.
_BESIDE_THE_FILE = 100_000
LARGEST_REQUEST = limits.FILE_BYTES + _BESIDE_THE_FILE


class LoginRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        # A redirect would put the login page inside a panel.
        if errors.from_htmx(request):
            return errors.refusal(request, 401, "Logged out", "You are logged out. Log in again in another tab.")
        return super().handle_no_permission(request, view_func)


def refuse_huge_requests(get_response: Handler) -> Handler:
    """Django would first spool an upload of any size to disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > LARGEST_REQUEST and not _brings_a_campaign(request, int(length)):
            return errors.too_large(request)
        return get_response(request)

    return middleware


def _brings_a_campaign(request: HttpRequest, length: int) -> bool:
    fits = length <= limits.CAMPAIGN_BYTES + _BESIDE_THE_FILE
    return fits and request.path == reverse("import_campaign") and request.user.is_authenticated


def keep_pages_private(get_response: Handler) -> Handler:
    """No cache may show a page to the next person, or a fragment in place of its page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        patch_vary_headers(response, ["HX-Request"])
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_store=True)
        return response

    return middleware
