import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO

from django.conf import settings
from pypdf import PdfReader

from characters.printing import pool, printouts
from rules.actions import Hit
from tests.characters.printing import without_shortcuts
from tests.reading import pdf_tags


def drawn(pdf):
    return [page.get_contents().get_data() for page in PdfReader(BytesIO(pdf)).pages], pdf_tags(pdf)


def test_the_shortcuts_change_nothing_that_is_drawn(body_table):
    campaign, ranil = body_table.campaign, body_table.ranil
    body_table.record(ranil, Hit(4, "Arrow", past_vp=True))
    kinds = [
        printouts.sheet(ranil, "a4", explained=True, for_gm=True, chart_for=body_table.as_gm),
        printouts.summary(campaign, [ranil], "letter"),
        printouts.cards(campaign, [body_table.ambusher], "a4"),
        printouts.blank(campaign, "a4"),
        printouts.reference(campaign, "a4"),
    ]
    documents = [html for kind in kinds for html in kind.documents]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        plain = process.submit(without_shortcuts.render, documents, settings.ASSETS / "static")
        assert [*map(drawn, pool.render(documents))] == [*map(drawn, plain.result())]
