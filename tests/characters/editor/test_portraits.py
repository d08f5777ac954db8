from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.reading import picture, problems
from tests.table import url


def upload(table, file):
    return table.player.post(url("change_portrait", table.ranil), {"picture": file})


def served(table):
    return Image.open(BytesIO(table.other.get(url("portrait", table.ranil)).content))


def test_a_phone_photo_is_turned_upright_shrunk_and_stripped(table):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "taken at home"
    upload(table, picture((1600, 1200), "JPEG", exif=exif, comment=b"taken at home"))
    assert (served(table).size, served(table).format) == ((600, 800), "JPEG")
    assert b"taken at home" not in table.other.get(url("portrait", table.ranil)).content


@pytest.mark.parametrize(
    ("format", "mode", "color", "grey"),
    [
        ("PNG", "RGBA", (0, 0, 0, 0), 255),
        ("PNG", "I;16", 32768, 128),
        ("JPEG", "CMYK", (0, 0, 0, 255), 0),
        ("WEBP", "L", 90, 90),
    ],
)
def test_pictures_of_other_kinds_keep_their_shade(table, format, mode, color, grey):
    upload(table, picture(format=format, mode=mode, color=color))
    assert served(table).convert("L").getpixel((5, 5)) == pytest.approx(grey, abs=3)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: SimpleUploadedFile("a.svg", b"<svg onload='x'/>"), "no picture"),
        (lambda: SimpleUploadedFile("a.png", picture((900, 900)).read()[:200]), "damaged"),
        (lambda: SimpleUploadedFile("a.png", b""), "empty"),
        (lambda: SimpleUploadedFile("a.png", bytes(10_000_001)), "10 MB"),
        (lambda: picture((8000, 5001), mode="1", color=0), "40 megapixels"),
    ],
)
def test_a_bad_picture_is_explained_and_the_old_one_stays(table, make, message):
    upload(table, picture())
    assert message in problems(upload(table, make()).text)["picture"]
    assert served(table).size == (60, 80)
