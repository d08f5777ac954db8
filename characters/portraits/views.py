from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control

from campaign.forms.refusals import refusal_as_message, refusal_on
from characters import access
from characters.models import Portrait
from characters.portraits import operations, pictures
from characters.portraits.devices import arms
from rules import limits


class PortraitForm(forms.Form):
    picture = forms.FileField(
        help_text=f"JPEG, HEIC, PNG, WebP, GIF, AVIF or BMP, up to {limits.PORTRAIT_BYTES // 10**6} MB.",
        widget=forms.FileInput(
            {
                "accept": "image/*,.heic",
                "data-largest": limits.PORTRAIT_BYTES,
                "data-too-large": pictures.TOO_MANY_BYTES,
            }
        ),
    )

    def clean_picture(self) -> Portrait:
        upload = self.cleaned_data["picture"]
        try:
            return pictures.portrait_from(upload, upload.size)
        except pictures.BadPicture as error:
            raise forms.ValidationError(str(error)) from error


def change(request: HttpRequest, character_id: UUID) -> HttpResponse:
    viewer = access.viewer_of(request, character_id)
    character = access.editable(viewer, character_id, patterns=True).character
    if "remove" in request.POST:
        with refusal_as_message(request):
            operations.remove_portrait(viewer, character.pk, request.POST["remove"])
        return redirect(character)
    form = PortraitForm(request.POST, request.FILES) if request.method == "POST" else PortraitForm()
    if form.is_valid():
        portrait = form.cleaned_data["picture"]
        with refusal_on(form):
            operations.set_portrait(viewer, character.pk, portrait.picture, portrait.thumbnail)
            return redirect(character)
    return render(request, "characters/portrait.html", {"viewer": viewer, "character": character, "form": form})


@cache_control(private=True, max_age=24 * 60 * 60)
def picture(request: HttpRequest, character_id: UUID) -> HttpResponse:
    portraits = Portrait.objects.filter(
        character__in=access.known(access.viewer_of(request, character_id), patterns=True)
    )
    column = "thumbnail" if "small" in request.GET else "picture"
    portrait = get_object_or_404(portraits.only(column), character=character_id)
    return HttpResponse(bytes(getattr(portrait, column)), content_type="image/jpeg")


@cache_control(private=True, max_age=30 * 24 * 60 * 60)
def device(request: HttpRequest, lots: str) -> HttpResponse:
    """The address holds all that is drawn, so there is no character to look up and no right to check."""
    return HttpResponse(arms.drawing(lots), content_type="image/svg+xml")
