"""Printing on a site that has nothing else in it, and packs of sheets of any length."""

from io import BytesIO

import pytest
from django.urls import reverse
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from campaign.models import Campaign
from characters.exchange.spreadsheet.columns import COLUMNS
from characters.printing import pool
from rules.rulesets import RULESETS
from tests.characters.exchange.games import bring_in
from tests.jobs import finish_jobs
from tests.reading import pdf_pages, pdf_text
from tests.table import Person, url

NAMES = ["Ada", "Bors", "Cai"]


def bare_characters(gm, campaign):
    """With the columns that a spreadsheet must have, and no others."""
    game = campaign.ruleset.characters
    header = [column.title for column in COLUMNS[game] if column.required]
    score = "100" if "ST" in header else "10"
    rows = [[{"Name": name, "Height": "1.8"}.get(title, score) for title in header] for name in NAMES]
    return bring_in(gm, campaign, "\n".join(map(",".join, [header, *rows])).encode(), "party.csv")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_three_bare_characters_print_as_sheets_cards_a_two_sided_pack_and_a_summary(db, ruleset):
    gm = Person("Gwen")
    gm.post(reverse("start_campaign"), {"name": "Biret", "ruleset_key": ruleset})
    campaign = Campaign.objects.get()
    three = bare_characters(gm, campaign)

    def ordered(name, **options):
        job = gm.post(url(name, campaign), {"character": [each.pk for each in three], **options}).url
        finish_jobs()
        return pdf_pages(gm.get(job.removesuffix("/") + ".pdf").content)

    [cards] = ordered("print_cards")
    campaign.characters.update(is_npc=False)
    sheets = [pdf_pages(gm.get(url("sheet_pdf", each)).content) for each in three]
    summary = pdf_text(gm.get(url("summary_pdf", campaign)).content)
    for name, sheet in zip(NAMES, sheets, strict=True):
        assert name in sheet[0] and name in cards and name in summary
    blank_back = [""] * (len(sheets[0]) % 2)
    assert ordered("print_pack", two_sided="on") == [*sheets[0], *blank_back, *sheets[1], *blank_back, *sheets[2]]


@settings(max_examples=25)
@given(st.lists(st.integers(1, 4), min_size=1, max_size=5), st.booleans())
@example([1, 2], True)
def test_a_pack_of_any_lengths_has_every_page_in_order_and_each_sheet_on_a_fresh_leaf(lengths, two_sided):
    sheets = [[f"Sheet {sheet} page {page}" for page in range(length)] for sheet, length in enumerate(lengths)]
    documents = (
        f"<html lang=en class=letter><body><h1>{first}</h1>" + "".join(f"<p class=overleaf>{each}" for each in rest)
        for first, *rest in sheets
    )
    pdf = pool.joined(pool.render(documents), two_sided=two_sided)
    reader, pages = PdfReader(BytesIO(pdf)), pdf_pages(pdf)
    assert [page.partition(" Page")[0] for page in pages if page] == [page for sheet in sheets for page in sheet]
    starts = [reader.get_destination_page_number(each) for each in reader.outline]
    assert [pages[start].partition(" Page")[0] for start in starts] == [sheet[0] for sheet in sheets]
    assert pages.count("") == (sum(length % 2 for length in lengths[:-1]) if two_sided else 0)
    assert not (two_sided and any(start % 2 for start in starts))
    assert {page.mediabox.width for page in reader.pages} == {612}
