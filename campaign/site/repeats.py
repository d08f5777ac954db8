"""Answers a form that is sent again, as by a second click or after a lost reply, the way it was answered first."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaign import access
from campaign.models import Receipt
from campaign.site import errors
from campaign.writing import Repeated

View = TypeVar("View", bound=Callable[..., HttpResponse])

ALREADY_DONE = "That was already done, so it was not counted twice."


def leaves_no_receipt(view: View) -> View:
    """Marks a view that runs at every keystroke and may run twice, so that no receipt is looked for."""
    view.leaves_no_receipt = True  # type: ignore[attr-defined]
    return view


class AnswerRepeats(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        if hasattr(view, "leaves_no_receipt"):
            return None
        # By now the view might only be able to say that the thing is gone, or that its name is taken.
        return _as_first_answered(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _as_first_answered(request) if isinstance(exception, Repeated) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        address = response.get("Location") or response.get("HX-Redirect")
        if address and (request_id := access.request_id(request)):
            Receipt.objects.filter(pk=request_id, led_to="").update(led_to=address)
        return response


def _as_first_answered(request: HttpRequest) -> HttpResponse | None:
    request_id = access.request_id(request)
    receipt = request_id and Receipt.objects.filter(pk=request_id).first()
    if not receipt:
        return None
    if errors.from_htmx(request) and not receipt.led_to:
        return trigger_client_event(HttpResponse(status=204), "repeated", {"message": ALREADY_DONE})
    messages.info(request, ALREADY_DONE)
    if errors.from_htmx(request):
        return HttpResponseClientRedirect(receipt.led_to)
    return redirect(receipt.led_to or "home")
