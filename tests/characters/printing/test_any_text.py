from decimal import Decimal
from html import unescape

import pytest
from django.utils.html import linebreaks, strip_tags
from hypothesis import given
from hypothesis import strategies as st

from characters.templatetags.paper import MAY_BREAK_HERE, prose_for_paper
from tests.characters.printing.odd_text import ORDINARY, SHAPES, filled
from tests.reading import pdf_pages, pdf_text
from tests.table import sheet_of, url


def letters(text):
    return "".join(text.replace(MAY_BREAK_HERE, "").replace("¶", "").split())


@given(st.lists(st.tuples(st.sampled_from([*SHAPES.values(), ORDINARY, "<b>&"]), st.integers(1, 2500)), max_size=4))
def test_setting_text_loses_no_letter_and_lets_no_markup_through(runs):
    text = "".join(filled(*run) for run in runs)
    html = prose_for_paper(text)
    assert "<b>" not in html and letters(unescape(strip_tags(html))) == letters(text)


def test_ordinary_paragraphs_and_lists_are_set_as_typed():
    text = f"{ORDINARY * 20}\n\n" + "- rope & torch\n" * 149 + "- tent"
    assert prose_for_paper(text) == linebreaks(text, autoescape=True)


def test_a_long_word_is_not_broken_between_a_letter_and_its_accent():
    accent = "\N{COMBINING ACUTE ACCENT}"
    html = prose_for_paper("x" + f"e{accent}" * 100)
    assert MAY_BREAK_HERE in html and MAY_BREAK_HERE + accent not in html


@pytest.mark.parametrize("unit", ["Q", "Q\n"], ids=["unbroken", "a line each"])
def test_odd_notes_print_whole_on_a_few_pages(table, unit):
    before = pdf_text(table.gm.get(url("sheet_pdf", table.ranil)).content).count("Q")
    table.set(table.ranil, notes=unit * 6000)
    pages = pdf_pages(table.gm.get(url("sheet_pdf", table.ranil)).content)
    assert "".join(pages).count("Q") == before + 6000 and len(pages) <= 7


def test_a_coins_weight_is_not_rounded_away(table):
    table.ranil.items.create(name="Coins", weight=Decimal("0.004"), quantity=250)
    table.ranil.items.create(name="Beads", weight=Decimal("0.001"), quantity=3)
    text = pdf_text(table.gm.get(url("sheet_pdf", table.ranil)).content)
    assert "Coins 250 0.004 1 " in text and "Beads 3 0.001 0.003" in text
    workings = [term.working for term in sheet_of(table.ranil).figures["weight_carried"].terms]
    assert "0.004 × 250" in workings
