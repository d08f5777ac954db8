"""The frame around a small form about one character."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.access import CharacterAccess


def form_page(
    request: HttpRequest, found: CharacterAccess, title: str, form: forms.BaseForm, **more: Any
) -> HttpResponse:
    context = {"viewer": found.viewer, "character": found.character, "title": title, "form": form, **more}
    return render(request, "characters/form_page.html", context)
