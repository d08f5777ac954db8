"""From an uploaded picture to a portrait. It is encoded afresh, so that nothing but its pixels is kept or served."""

import struct
from io import BytesIO
from typing import IO

from pi_heif import register_heif_opener
from PIL import ExifTags, Image, ImageOps

from characters.models import Portrait
from rules import limits

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)

FORMATS = ("JPEG", "HEIF", "PNG", "WEBP", "GIF", "AVIF", "BMP")
PICTURE_SIDE = 800
THUMBNAIL_SIDE = 128
TOO_MANY_BYTES = f"The limit is {limits.PORTRAIT_BYTES // 10**6} MB. Save a smaller copy."
TOO_MANY_PIXELS = f"The limit is {limits.PORTRAIT_PIXELS // 10**6} megapixels. Save a smaller copy."


class BadPicture(ValueError):
    """The message is for the person who sent it."""


def portrait_from(file: IO[bytes], size: int) -> Portrait:
    if size > limits.PORTRAIT_BYTES:
        raise BadPicture(TOO_MANY_BYTES)
    try:
        image = Image.open(file, formats=FORMATS)
        if image.width * image.height > limits.PORTRAIT_PIXELS:
            raise Image.DecompressionBombError
        picture = _upright(_shrunk_on_white(image), image.getexif().get(ExifTags.Base.Orientation))
    except Image.DecompressionBombError as error:
        raise BadPicture(TOO_MANY_PIXELS) from error
    except (OSError, EOFError, ValueError, SyntaxError, RuntimeError, struct.error) as error:
        raise BadPicture("That file is damaged, or is no picture in one of these formats.") from error
    thumbnail = ImageOps.fit(picture, (THUMBNAIL_SIDE, THUMBNAIL_SIDE), centering=(0.5, 0.25))
    return Portrait(picture=_jpeg(picture), thumbnail=_jpeg(thumbnail))


def _shrunk_on_white(image: Image.Image) -> Image.Image:
    """A photo is shrunk before anything else is done to it, which lets a JPEG be read at a fraction of its size."""
    image.draft(None, (PICTURE_SIDE, PICTURE_SIDE))
    if image.mode.startswith("I"):
        # Pillow clips 16-bit grey to white when it converts.
        image = image.point(lambda level: level / 256).convert("L")
    elif image.mode != "RGBA" and (image.mode in ("1", "P") or image.has_transparency_data):
        image = image.convert("RGBA")
    image.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
    shrunk = image.convert("RGBA")
    white = Image.new("RGB", shrunk.size, "white")
    white.paste(shrunk, mask=shrunk)
    return white


def _upright(image: Image.Image, orientation: object) -> Image.Image:
    """Pillow is given this one tag alone, since it writes out the others again and fails on any that is mistyped."""
    image.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(image)


def _jpeg(image: Image.Image) -> bytes:
    encoded = BytesIO()
    image.save(encoded, "JPEG", quality=85)
    return encoded.getvalue()
