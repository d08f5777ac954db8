"""The frame around a small form about one character, and the answer to one tap."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.refusals import Refused
from campaign.site import errors
from characters.access import CharacterAccess


def form_page(
    request: HttpRequest,
    character_access: CharacterAccess,
    title: str,
    form: forms.BaseForm,
    status: int = 200,
    **more: Any,
) -> HttpResponse:
    context = {
        "viewer": character_access.viewer,
        "character": character_access.character,
        "title": title,
        "form": form,
        **more,
    }
    return render(request, "characters/form_page.html", context, status=status)


def tapped(request: HttpRequest, page: str, operation: Callable[[], object]) -> HttpResponse:
    """Runs what a button with no form to show asks for."""
    try:
        operation()
    except Refused as refusal:
        return not_done(request, page, str(refusal))
    return done(request, page)


def not_done(request: HttpRequest, page: str, reason: str) -> HttpResponse:
    if errors.from_htmx(request):
        return errors.refusal(request, 400, "Not done", reason)
    messages.error(request, reason)
    return redirect(page)


def done(request: HttpRequest, page: str) -> HttpResponse:
    """At an empty answer the open page brings all of itself up to date, so the load, figures and attacks follow."""
    return HttpResponse(status=204) if errors.from_htmx(request) else redirect(page)
