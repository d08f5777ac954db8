"""What every request goes through first: its token, its rate and its Idempotency-Key."""

import time
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse

from campaign import access
from campaign.access import Viewer
from campaign.models import ApiToken, Receipt
from campaign.site import errors
from campaign.site.repeats import ALREADY_DONE
from characters.api import rate
from rules import limits

KEY_HEADER = "Idempotency-Key"


class Request(HttpRequest):
    """All that it reads is masked for its `viewer`."""

    viewer: Viewer


def with_a_token(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def checked(request: Request, **ids: Any) -> HttpResponse:
        token = access.api_token(request)
        if token is None:
            return errors.logged_out(request)
        if wait := rate.seconds_to_wait(token.pk):
            return _too_fast(wait)
        writes = request.method == "POST"
        if writes and token.only_reads:
            return errors.as_json(403, "This token only reads.")
        key = request.headers.get(KEY_HEADER) if writes else None
        request_id = UUID(bytes=sha256(f"{token.digest} {key}".encode()).digest()[:16]) if key else None
        request.viewer = Viewer(token.member, request_id=request_id)
        return _once(request, token, lambda: view(request, **ids)) if key else view(request, **ids)

    return checked


def _too_fast(wait: int) -> HttpResponse:
    limit = f"{limits.API_BURST:,} at once, and then {limits.API_REQUESTS_A_SECOND} a second"
    response = errors.as_json(429, f"Too many requests. A token may make {limit}.")
    response["Retry-After"] = wait
    return response


def _once(request: Request, token: ApiToken, answer: Callable[[], HttpResponse]) -> HttpResponse:
    """The operation stores the receipt with its write, and the reply is added to it here. A refusal leaves none."""
    asked = sha256(request.path.encode() + b"\n" + request.body).hexdigest()
    receipts = Receipt.objects.filter(pk=request.viewer.request_id)  # type: ignore[misc]
    if not receipts.exists():
        response = answer()
        if response.status_code < 300:
            receipts.update(token=token, asked=asked, status=response.status_code, reply=response.text)
            return response
        if not receipts.exists():
            return response
    # Its twin has written, but may still be putting its reply together.
    for _ in range(50):
        if first := receipts.exclude(reply="").first():
            if first.asked != asked:
                return errors.as_json(422, f"This {KEY_HEADER} has been used for another request.")
            return HttpResponse(first.reply, "application/json", first.status)
        time.sleep(0.1)
    # The server stopped between the write and the reply.
    return JsonResponse({"detail": ALREADY_DONE})
