from io import BytesIO

import pytest
from django.template.loader import render_to_string
from pypdf import PdfReader

from characters import example
from characters.models import Character, Item
from characters.printing import pool
from characters.printing.tracks import Track
from characters.sheet.systems import Supermen
from rules.actions import DamageType, Hit, Part
from rules.health import Pool
from rules.rulesets import RULESETS
from tests.reading import pdf_pages, pdf_tags, pdf_text, picture
from tests.table import Person, Table, sheet_of, url


def printed(person, character, **query):
    response = person.get(url("sheet_pdf", character), query)
    assert response["Content-Type"] == "application/pdf"
    return response.content


def test_the_examples_ranil_fits_two_pages_with_all_that_he_has_from_the_library(db):
    ranil = example.load((gm := Person("Gwen")).user).characters.get(name="Lt. Ranil")
    for paper in ("a4", "letter"):
        pdf = printed(gm, ranil, paper=paper)
        assert len(PdfReader(BytesIO(pdf)).pages) == 2 and "Longsword" in pdf_text(pdf)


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
        "Carry time 47%",
        "Encumbered 3%",
        "Base perception 12 ",
        "Move 2.4 m/s",
        "Crossbow bolt",
        "Sneak covert 8",
        "Rations 6 0.75",
    ):
        assert expected in text
    # Rolling under 16.25 is rolling under 17.
    chances = {"Initial": 57, "Area": 21, "Point": 22, "Necromantic": 24, "Domination": 17, "Deception": 15}
    for figure in sheet_of(table.ranil).figures.values():
        assert f"{figure.name} {chances.get(figure.name, figure.shown_in_play)}" in text


def test_paper_shows_contents_a_skills_chance_and_both_values_of_a_changed_stat(body_table):
    ranil = body_table.ranil
    ranil.items.create(name="Coins", weight="0.004", quantity=3, inside=ranil.items.get(name="Pack").key)
    ranil.items.filter(name="Sword").update(chance=70, damage="2d8", carried=False)
    ranil.skills.filter(name="Sneak").update(chance=60)
    ranil.effects.create(name="Bull's strength", amounts={"ST": "20"})
    text = pdf_text(printed(body_table.player, ranil))
    for expected in (
        "Pack · 14.01 with its contents",
        "Coins 3 0.004 0.012",
        "Sneak covert 8 60%",
        "155 140",
        "from 135",
    ):
        assert expected in text
    assert "Sword · put down · 70%, 2d8" in text and "Attacks and rolls" not in text


def test_gm_notes_print_only_when_a_gm_asks(table):
    asked = [(table.gm, {}), (table.gm, {"gm_notes": "on"}), (table.player, {"gm_notes": "on"})]
    texts = [pdf_text(printed(person, table.ranil, **query)) for person, query in asked]
    assert ["informs on the squad" in text for text in texts] == [False, True, False]


def test_a_handout_that_the_gm_prints_names_no_hidden_foe(table):
    table.record(table.ranil, Hit(9, "Shot by Dragon-Serpent Ambusher"))
    assert "Shot by someone" in pdf_text(printed(table.gm, table.ranil))


def test_a_long_sheet_flows_on_with_its_table_heads_and_nothing_clipped(table):
    Item.objects.bulk_create(Item(character=table.ranil, name=f"Trinket{n}x") for n in range(200))
    table.ranil.items.create(name="W" * 120)
    table.set(table.ranil, name="M" * 120, background=" ".join(f"word{n}x" for n in range(2000)))
    pages = pdf_pages(printed(table.player, table.ranil))
    text = " ".join(pages)
    assert all(f"Trinket{n}x" in text for n in range(200)) and all(f"word{n}x" in text for n in range(2000))
    assert "W" * 120 not in text and "W" * 120 in text.replace(" ", "")
    with_items = [page for page in pages if "Trinket" in page]
    assert len(with_items) > 1 and all("Item Quantity" in page for page in with_items)


@pytest.mark.parametrize(("weight", "overloaded"), [("103", False), ("103.001", True)])
def test_paper_takes_the_rules_side_of_a_load_on_the_boundary(table, weight, overloaded):
    table.ranil.items.filter(name="Pack").update(weight=weight)
    assert ("Overloaded" in pdf_text(printed(table.player, table.ranil))) is overloaded


def test_markup_prints_as_text_and_a_name_cannot_break_the_header(table):
    table.set(table.ranil, name='Ra"nil; <b>', notes="<img src=x>")
    response = table.player.get(url("sheet_pdf", table.ranil))
    assert response["Content-Disposition"] == 'attachment; filename="ranil-b.pdf"'
    assert "<img src=x>" in pdf_text(response.content)


def test_a_print_is_never_stale(table):
    printed(table.player, table.ranil)
    table.record(table.ranil, Hit(4))
    assert "29 of 33" in pdf_text(printed(table.player, table.ranil))


def test_the_short_descriptions_of_a_whole_kit_add_no_page(table):
    for n in range(24):
        table.ranil.items.create(name=f"Thing {n}", text=f"Wool inside, and oilcloth outside, number {n}.")
    text = pdf_text(printed(table.player, table.ranil))
    assert "number 23." in text and "Page 2 of 2" in text


def busy_character(table, ruleset):
    """As much as an ordinary character has, with three wounds that are all Injuries where the rules have them."""
    hero = table.ranil
    if ruleset == "men-and-supermen":
        table.set(table.campaign, ruleset_key=ruleset)
        table.set(hero, species=None, stats=dict.fromkeys(Supermen.stat_names, 15))
        hero.powers.create(name="Flight", text="Glides in silence.")
    table.set(hero, background="lantern " * 120, special=False)
    for n in range(6):
        hero.skills.create(name=f"Lore of place {n}", kind="environment", chance=50 if n < 2 else "")
    for n in range(11):
        hero.items.create(name=f"Useful thing {n}", weight="0.5", chance=60 if n < 2 else "")
    hero.items.filter(name="Chain shirt").update(worn=True, protection=1, covers=["body", "neck"])
    hero.counters.create(name="Silver", value=42)
    hero.counters.create(name="Spell points", value=4, maximum=20, refills=True)
    hero.effects.create(name="Blessing", amounts={"vp": "2"}, ends_at=10**6)
    table.player.post(url("change_portrait", hero), {"picture": picture()})
    hero = Character.objects.get(pk=hero.pk)
    if ruleset == "energion":
        for _ in range(3):
            table.record(hero, Hit(5, "Crossbow bolt at the ford"))
        return hero
    for part in (Part.LEFT_ARM, Part.LEFT_ARM, Part.RIGHT_LEG):
        hit = Hit(9, "Crossbow bolt at the ford", part=part, type=DamageType.PENETRATING, penetration=9, past_vp=True)
        table.record(hero, hit, injury=[1, 2], injury_percent=[30])
    return hero


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_busy_wounded_character_fits_two_pages_of_either_paper(db, ruleset):
    table = Table("energion+body-eclectic" if ruleset == "men-and-supermen" else ruleset)
    hero = busy_character(table, ruleset)
    for paper in ("a4", "letter"):
        pages = pdf_pages(printed(table.player, hero, paper=paper))
        assert len(pages) == 2 and pages[0].count("Crossbow bolt at the ford") == 3
        assert "Spell points 4 of 20" in " ".join(pages) and "Page 2 of 2" in pages[1]


def test_a_sheet_has_a_title_a_language_tags_and_the_game_date(table):
    pdf = printed(table.player, table.ranil)
    reader = PdfReader(BytesIO(pdf))
    assert (reader.metadata.title, reader.root_object["/Lang"]) == ("Lt. Ranil", "en")
    assert {"/H1", "/H2", "/Table"} <= set(pdf_tags(pdf))
    assert all("Lt. Ranil · Biret · 1 January 1000, 08:00" in page for page in pdf_pages(pdf))


def test_one_more_page_explains_every_figure(body_table):
    pages = pdf_pages(printed(body_table.player, body_table.ranil, explained="on", paper="letter"))
    assert len(pages) == 3 and "HE bonus ÷ 5" not in pages[0] + pages[1]
    figures = sheet_of(body_table.ranil).figures.values()
    assert all(f"{each.name} {each.shown_with_unit}" in pages[2] for each in figures)
    assert "25 ÷ 5: +5; 20 ÷ 10: +2; Combat level: +6." in pages[2]


def test_the_paper_that_is_chosen_is_remembered_and_one_in_an_address_is_not(table):
    def width(person, **query):
        return round(PdfReader(BytesIO(printed(person, table.ranil, **query))).pages[0].mediabox.width)

    assert [width(table.player, paper="Letter"), width(table.player)] == [612, 595]
    table.player.post(table.url("set_paper"), {"paper": "letter"})
    assert [width(table.player), width(table.gm)] == [612, 595]
    table.player.post(table.url("set_paper"), {"paper": "a4"})
    assert width(table.player) == 595


def test_an_unknown_paper_is_refused_by_name(table):
    refused = table.player.get(url("sheet_pdf", table.ranil), {"paper": "foolscap"})
    assert refused.status_code == 400 and "a4 or letter" in refused.text


def test_a_box_of_a_giants_pool_stands_for_several_points():
    track = Track.of(Pool("VP", maximum=400, lost=27), in_a_row=30, most_rows=3)
    assert (track.points_a_box, track.well.count("z"), track.ticks.count("M")) == (5, 80, 5)


def test_lines_to_write_on_never_start_a_page_of_their_own():
    lines = render_to_string("characters/paper/partials.html#lines", {"count": 3})
    lines += render_to_string("characters/paper/partials.html#rest", {"heading": "Notes"})
    for room in (0, 3, 20, 100):
        # An A4 page has 270 mm between its margins.
        pdf = pool.one(f'<html class="a4"><body><p style="height: {269.9 - room}mm">Text</p>{lines}')
        assert len(pdf_pages(pdf)) == 1
