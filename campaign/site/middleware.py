from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control, patch_vary_headers

from campaign import access
from campaign.site import errors
from rules import limits

Handler = Callable[[HttpRequest], HttpResponse]

# Room for the rest of a form that carries the largest file.
_BESIDE_THE_FILE = 100_000
LARGEST_REQUEST = limits.FILE_BYTES + _BESIDE_THE_FILE
# Marks a request that comes without its large body, by which the server asks whether to accept that body.
ASKING_FIRST = "musterbook.asking_first"


class LoginRequired(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, *view: Any) -> Any:
        # The API asks for a token instead.
        return None if errors.to_the_api(request) else super().process_view(request, *view)

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        # A redirect would put the login page inside a panel.
        if errors.from_htmx(request):
            return errors.logged_out(request)
        return super().handle_no_permission(request, view_func)


def refuse_huge_requests(get_response: Handler) -> Handler:
    """Decides from the headers alone, so that nothing is stored of what is refused."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > limits.API_BODY_BYTES and int(length) > _largest(request):
            return errors.too_large(request)
        if ASKING_FIRST in request.META:
            if not (access.api_token(request) if errors.to_the_api(request) else request.user.is_authenticated):
                return errors.logged_out(request)
            return HttpResponse(status=HTTPStatus.CONTINUE)
        return get_response(request)

    return middleware


def _largest(request: HttpRequest) -> int:
    if errors.to_the_api(request):
        return limits.FILE_BYTES if request.path == reverse("api:import_character") else limits.API_BODY_BYTES
    if request.path == reverse("import_campaign") and request.user.is_authenticated:
        return limits.CAMPAIGN_BYTES + _BESIDE_THE_FILE
    return LARGEST_REQUEST


def open_the_api(get_response: Handler) -> Handler:
    """A page on any origin may call the API. That is safe because no cookie counts there."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not errors.to_the_api(request):
            return get_response(request)
        request.COOKIES = {}
        request.csrf_processing_done = True  # type: ignore[attr-defined]
        # `curl -d` calls its JSON a form.
        request.content_type = "application/json"
        response = HttpResponse(status=204) if request.method == "OPTIONS" else get_response(request)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            allowed = response["Allow"]
            response = errors.as_json(405, f"This address takes only {allowed}.")
            response["Allow"] = allowed
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Allow-Headers"] = "Authorization, Content-Type, Idempotency-Key"
        response["Access-Control-Expose-Headers"] = "Retry-After"
        response["Access-Control-Max-Age"] = 7200
        return response

    return middleware


def keep_pages_private(get_response: Handler) -> Handler:
    """No cache may show a page to the next person, or a fragment in place of its page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        patch_vary_headers(response, ["HX-Request"])
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_store=True)
        return response

    return middleware
