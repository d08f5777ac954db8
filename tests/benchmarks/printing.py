import os
import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from urllib.request import Request, urlopen

from django.conf import settings
from django.urls import reverse
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from characters.printing import pool, printouts
from rules import limits
from tests.benchmarks import seeded
from tests.benchmarks.measuring import Row, Visitor, cookies_for, medians, serving
from tests.benchmarks.one_print import as_new, sheet_html
from tests.characters.printing.odd_text import ORDINARY, SHAPES, filled

STATIC = settings.ASSETS / "static"


def rows(gm):
    ranil = seeded.campaign_of(gm).characters.get(name="Lt. Ranil")
    html = sheet_html(ranil.campaign)

    def changed(how_many):
        return pool.joined(pool.render([as_new(html) for _ in range(how_many)]))

    assert len(PdfReader(BytesIO(changed(1))).pages) == 2
    yield _against_chromium(html, lambda: changed(1))

    visitor, address = Visitor(gm), reverse("sheet_pdf", args=[ranil.pk])
    again, floor = medians(lambda: visitor.get(address), lambda: [visitor.get("/empty/") for _ in range(10)])
    yield Row("print it again unchanged", again, floor / 10, 25)

    times = medians(lambda: changed(12), lambda: changed(1), times=5, warm_up=1)
    yield Row("print twelve changed sheets, against one", *times, 7)
    yield _odd_notes(ranil)
    yield _memory(gm, ranil, address)


def _against_chromium(html, ours):
    """Chromium is given the same stylesheet and fonts, and loads the page each time."""
    styles = (STATIC / "css" / "paper.css").read_text().replace("asset:", f"{(STATIC / 'fonts').as_uri()}/")
    file = Path(os.environ["MUSTERBOOK_DATA"]) / "sheet.html"
    file.write_text(html.replace("</head>", f"<style>{styles}</style></head>"))
    browser = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))))
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=browser).new_page()

        def theirs():
            tab.goto(file.as_uri())
            tab.pdf(prefer_css_page_size=True, print_background=True, tagged=True)

        return Row("print a two-page sheet, against Chromium", *medians(ours, theirs, times=15), 1.5)


def _odd_notes(character):
    """The slowest of the shapes."""

    def seconds(unit):
        character.notes = filled(unit, limits.TEXT_LENGTH)

        def print_it():
            [html] = printouts.sheet(character, "a4", explained=False, for_gm=False).documents
            pool.one(as_new(html))

        return medians(print_it, times=3, warm_up=0)[0]

    slowest, shape = max((seconds(unit), shape) for shape, unit in SHAPES.items())
    return Row(f"print 50,000 characters of notes at their worst ({shape})", slowest, seconds(ORDINARY), 3)


def _memory(gm, character, address):
    after, headers = {}, {"Cookie": cookies_for(gm)}
    with serving() as server:
        for number in range(1, 201):
            character.notes = f"Print {number}"
            character.save(update_fields=["notes"])
            with urlopen(Request(server.url + address, headers=headers), timeout=60) as response:
                assert response.read().startswith(b"%PDF")
            if number in (10, 200):
                after[number] = _megabytes(server.process_ids())
    return Row("the server's memory after 200 prints, against 10", after[200], after[10], 1.2, "MB")


def _megabytes(process_ids):
    resident = subprocess.check_output(["ps", "-o", "rss=", "-p", ",".join(map(str, process_ids))], text=True)
    return sum(map(int, resident.split())) / 1024
