from collections.abc import Callable
from http import HTTPStatus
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
# Marks a request that comes without its large body, by which the server asks whether to accept that body.
ASKING_FIRST = "musterbook.asking_first"


class LoginRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        # A redirect would put the login page inside a panel.
        if errors.from_htmx(request):
            return errors.logged_out(request)
        return super().handle_no_permission(request, view_func)


def refuse_huge_requests(get_response: Handler) -> Handler:
    """Decides from the headers alone, so that nothing is stored of what is refused."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > LARGEST_REQUEST and not _brings_a_campaign(request, int(length)):
            return errors.too_large(request)
        if ASKING_FIRST in request.META:
            if not request.user.is_authenticated:
                return errors.logged_out(request)
            return HttpResponse(status=HTTPStatus.CONTINUE)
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
