from io import BytesIO

import pytest
from pypdf import PdfReader

from characters.models import Item
from characters.printing import pool
from rules.actions import Hit
from tests.reading import pdf_pages, pdf_text, picture
from tests.table import sheet_of, url


def printed(person, character, **query):
    response = person.get(url("sheet_pdf", character), query)
    assert response["Content-Type"] == "application/pdf"
    return response.content


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_an_ordinary_character_fits_two_pages_with_every_figure(table, paper, size):
    table.record(table.ranil, Hit(9, "Crossbow bolt"))
    table.player.post(url("change_portrait", table.ranil), {"picture": picture()})
    pdf = printed(table.player, table.ranil, paper=paper)
    pages, text = PdfReader(BytesIO(pdf)).pages, pdf_text(pdf)
    assert [(round(page.mediabox.width), round(page.mediabox.height)) for page in pages] == [size, size]
    assert len(pages[0].images) == 1
    for expected in (
        "24 of 33",
        "Lift 120 kg",
        "Carry time 47.02 %",
        "Crossbow bolt",
        "Sneak covert 8",
        "Rations 6 0.75",
    ):
        assert expected in text
    assert all(f"{figure.name} {figure.shown}" in text for figure in sheet_of(table.ranil).figures.values())


def test_gm_notes_print_only_when_a_gm_asks(table):
    asked = [(table.gm, {}), (table.gm, {"gm_notes": "on"}), (table.player, {"gm_notes": "on"})]
    texts = [pdf_text(printed(person, table.ranil, **query)) for person, query in asked]
    assert ["informs on the squad" in text for text in texts] == [False, True, False]


def test_a_handout_that_the_gm_prints_names_no_hidden_foe(table):
    table.record(table.ranil, Hit(9, "Shot by Dragon-Serpent Ambusher"))
    assert "Shot by someone" in pdf_text(printed(table.gm, table.ranil))


def test_a_long_sheet_flows_on_with_its_table_heads_and_nothing_clipped(table):
    Item.objects.bulk_create(Item(character=table.ranil, name=f"Trinket{n}x") for n in range(100))
    table.ranil.items.create(name="W" * 120)
    table.set(table.ranil, name="M" * 120, background=" ".join(f"word{n}x" for n in range(2000)))
    pages = pdf_pages(printed(table.player, table.ranil))
    text = " ".join(pages)
    assert all(f"Trinket{n}x" in text for n in range(100)) and all(f"word{n}x" in text for n in range(2000))
    assert "W" * 120 not in text and "W" * 120 in text.replace(" ", "")
    with_items = [page for page in pages if "Trinket" in page]
    assert len(with_items) > 1 and all("Item Quantity" in page for page in with_items)


@pytest.mark.parametrize(("weight", "overloaded"), [("103", False), ("103.001", True)])
def test_paper_takes_the_rules_side_of_a_load_on_the_boundary(table, weight, overloaded):
    table.ranil.items.filter(name="Pack").update(weight=weight)
    assert ("overloaded" in pdf_text(printed(table.player, table.ranil))) is overloaded


def test_markup_prints_as_text_and_a_name_cannot_break_the_header(table):
    table.set(table.ranil, name='Ra"nil; <b>', notes="<img src=x>")
    response = table.player.get(url("sheet_pdf", table.ranil))
    assert response["Content-Disposition"] == 'attachment; filename="ranil-b.pdf"'
    assert "<img src=x>" in pdf_text(response.content)


def test_the_renderer_reads_no_file(tmp_path):
    (tmp_path / "a.png").write_bytes(picture().read())
    [pdf] = pool.render([f'<p>Hello <img src="{(tmp_path / "a.png").as_uri()}">'])
    assert "Hello" in pdf_text(pdf) and not PdfReader(BytesIO(pdf)).pages[0].images


def test_a_print_is_never_stale(table):
    printed(table.player, table.ranil)
    table.record(table.ranil, Hit(4))
    assert "29 of 33" in pdf_text(printed(table.player, table.ranil))


def test_a_renderer_that_hangs_gives_a_message_and_the_next_print_works(table, monkeypatch):
    table.set(table.ranil, name="Never printed before")
    with monkeypatch.context() as patch:
        patch.setattr(pool, "SECONDS_FOR_A_DOCUMENT", 0)
        refused = table.player.get(url("sheet_pdf", table.ranil))
    assert refused.status_code == 503 and "Try again" in refused.text
    assert "Never printed before" in pdf_text(printed(table.player, table.ranil))
