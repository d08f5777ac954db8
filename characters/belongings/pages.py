from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.access import CharacterAccess


def form_page(
    request: HttpRequest, opened: CharacterAccess, title: str, form: forms.BaseForm, **more: Any
) -> HttpResponse:
    context = {"viewer": opened.viewer, "character": opened.character, "title": title, "form": form, **more}
    return render(request, "characters/form_page.html", context)
