"""Portraits are re-encoded, so that nothing of an upload but its pixels is kept or served."""

import struct
from io import BytesIO
from uuid import UUID

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control
from PIL import Image, ImageOps

from characters import access
from characters.models import Change, Portrait
from rules import limits

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
PICTURE_SIDE, THUMBNAIL_SIDE = 800, 128
TOO_MANY_BYTES = f"The limit is {limits.PORTRAIT_BYTES // 10**6} MB. Save a smaller copy."
TOO_MANY_PIXELS = f"The limit is {limits.PORTRAIT_PIXELS // 10**6} megapixels. Save a smaller copy."


class PortraitForm(forms.Form):
    picture = forms.FileField(
        help_text=f"JPEG, PNG, WebP, GIF, AVIF or BMP, up to {limits.PORTRAIT_BYTES // 10**6} MB.",
        widget=forms.FileInput(
            {"accept": "image/*", "data-largest": limits.PORTRAIT_BYTES, "data-too-large": TOO_MANY_BYTES}
        ),
    )

    def clean_picture(self) -> Image.Image:
        upload: UploadedFile = self.cleaned_data["picture"]
        if (upload.size or 0) > limits.PORTRAIT_BYTES:
            raise forms.ValidationError(TOO_MANY_BYTES)
        try:
            image = Image.open(upload, formats=FORMATS)
            if image.width * image.height > limits.PORTRAIT_PIXELS:
                raise forms.ValidationError(TOO_MANY_PIXELS)
            return _upright_on_white(image)
        except Image.DecompressionBombError as error:
            raise forms.ValidationError(TOO_MANY_PIXELS) from error
        except (OSError, ValueError, SyntaxError, RuntimeError, struct.error) as error:
            raise forms.ValidationError("That file is damaged, or is no picture in one of these formats.") from error


def portrait_of(image: Image.Image) -> Portrait:
    thumbnail = ImageOps.fit(image, (THUMBNAIL_SIDE, THUMBNAIL_SIDE), centering=(0.5, 0.25))
    return Portrait(picture=_jpeg(image), thumbnail=_jpeg(thumbnail))


def change(request: HttpRequest, character_id: UUID) -> HttpResponse:
    opened = access.to_edit(request, character_id)
    character, removing = opened.character, "remove" in request.POST
    form = PortraitForm(request.POST, request.FILES) if request.method == "POST" else PortraitForm()
    if removing or form.is_valid():
        with transaction.atomic():
            Portrait.objects.filter(character=character).delete()
            if not removing:
                portrait = portrait_of(form.cleaned_data["picture"])
                portrait.character = character
                portrait.save()
            Change.log(
                Change.of(character, opened.viewer.person, "Removed the portrait" if removing else "New portrait")
            )
        return redirect(character)
    return render(request, "characters/portrait.html", {"viewer": opened.viewer, "character": character, "form": form})


@cache_control(private=True, max_age=24 * 60 * 60)
def picture(request: HttpRequest, character_id: UUID) -> HttpResponse:
    portraits = Portrait.objects.filter(character__in=access.known(access.viewer_of(request, character_id)))
    column = "thumbnail" if "small" in request.GET else "picture"
    portrait = get_object_or_404(portraits.only(column), character=character_id)
    return HttpResponse(bytes(getattr(portrait, column)), content_type="image/jpeg")


def _upright_on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow clips 16-bit grey to white when it converts.
        image = image.point(lambda level: level / 256)
    image = ImageOps.exif_transpose(image).convert("RGBA")
    image.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _jpeg(image: Image.Image) -> bytes:
    encoded = BytesIO()
    image.save(encoded, "JPEG", quality=85, comment=b"")
    return encoded.getvalue()
