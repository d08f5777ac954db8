import struct
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.program import DATA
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
        (lambda: SimpleUploadedFile("a.png", bytes(20_000_001)), "20 MB"),
        (lambda: picture((13000, 5001), mode="1", color=0), "65 megapixels"),
    ],
)
def test_a_bad_picture_is_explained_and_the_old_one_stays(table, make, message):
    upload(table, picture())
    assert message in problems(upload(table, make()).text)["picture"]
    assert served(table).size == (60, 80)


def test_a_rotated_photo_with_a_mistyped_tag_is_turned_upright(table):
    orientation = struct.pack(">HHLHH", 0x0112, 3, 1, 6, 0)
    resolution_as_text = struct.pack(">HHL4s", 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0MM\0*" + struct.pack(">LH", 8, 2) + orientation + resolution_as_text + bytes(4)
    upload(table, picture((160, 120), "JPEG", exif=exif))
    assert served(table).size == (120, 160)


def test_a_48_megapixel_photo_is_never_decoded_at_its_full_size(table, monkeypatch):
    photo = picture((8064, 6048), "JPEG", mode="L", color=90)
    allocated = []
    allocate = Image.core.new
    monkeypatch.setattr(Image.core, "new", lambda mode, size: allocated.append(size) or allocate(mode, size))
    upload(table, photo)
    assert served(table).size == (800, 600)
    assert max(allocated) == (2016, 1512)


@pytest.mark.parametrize("seen", ["an-older-one", "\0"])
def test_only_the_portrait_that_was_seen_is_removed(table, seen):
    upload(table, picture())
    page = table.player.post(url("change_portrait", table.ranil), {"remove": seen}, follow=True).text
    assert "changed or removed meanwhile" in page and served(table).size == (60, 80)


def test_an_iphone_photo_is_read(table):
    with (DATA / "portrait.heic").open("rb") as photo:
        upload(table, photo)
    assert served(table).size == (96, 64)
    assert served(table).getpixel((90, 5)) == pytest.approx((0, 0, 255), abs=12)
