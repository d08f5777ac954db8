"""The GM's summary, the blank sheet and the wound reference."""

from io import BytesIO
from itertools import pairwise

import pytest
from pypdf import PdfReader

from characters.models import Character
from rules.actions import Hit
from rules.rulesets import RULESETS
from tests.reading import pdf_pages


def pages_of(table, name, paper="letter"):
    return pdf_pages(table.gm.get(table.url(name), {"paper": paper}).content)


def test_the_summary_sets_the_party_side_by_side(table):
    table.record(table.ranil, Hit(9, "Crossbow bolt"))
    [page] = pages_of(table, "summary_pdf")
    assert "12 2.5 2.4 21 22 24 17 15 – 24 of 33 9, Crossbow bolt." in page
    assert "Miri" in page and "Ambusher" not in page and "1 January 1000" in page


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_summary_of_a_wounded_party_of_twelve_is_one_page(body_table, paper):
    body_table.act("copy", body_table.ambusher, copies=9)
    Character.objects.update(followed=True)
    for character in Character.objects.all():
        for _ in range(4):
            body_table.record(character, Hit(1, "A long fall down the cellar stairs", past_vp=True))
    [page] = pages_of(body_table, "summary_pdf", paper)
    assert page.count("And 1 more.") == 12


def test_the_summary_of_nobody_says_who_would_be_on_it(table):
    Character.objects.update(retired=True)
    assert "Nobody is in the party yet" in pages_of(table, "summary_pdf")[0]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_blank_sheet_is_two_pages_that_name_every_figure_and_give_none(table, ruleset):
    table.set(table.campaign, ruleset_key=ruleset)
    rules = table.campaign.ruleset
    for paper in ("a4", "letter"):
        front, back = pages_of(table, "blank_pdf", paper)
        figures = [each for section in rules.sections(rules.specimen, table.campaign.house) for each in section.figures]
        assert all(each.name in front and f"{each.name} {each.shown}" not in front for each in figures)
        assert "Equipment" in back


def test_the_wound_reference_is_one_page_under_the_campaigns_house_rules(body_table):
    [usual] = pages_of(body_table, "reference_pdf", "a4")
    house = {"injury_save_on_d100": True, "more_blood": True, "injury_days": 3, "vp_a_minute": 4}
    body_table.set(body_table.campaign, house_settings=house)
    [changed] = pages_of(body_table, "reference_pdf")
    for before, after in (
        ("IR + pool, or", "IR + penalty, or"),
        ("if it is below 0", "whatever its score"),
        ("every 7 days", "every 3 days"),
        ("1 VP a minute", "4 VP a minute"),
    ):
        assert before in usual and after not in usual and after in changed and before not in changed


def test_the_reference_for_one_pool_gives_the_thresholds_and_the_pace_of_healing(table):
    table.set(table.campaign, house_settings={"energion_points_a_day": "2.5"})
    [page] = pages_of(table, "reference_pdf")
    assert "30 to 33 0 −4 −10" in page and "2.5 points a day" in page


def test_each_figure_of_the_blank_sheet_has_a_line_of_its_own(body_table):
    heights = {}

    def note(text, page_matrix, text_matrix, *_):
        heights.setdefault(text.strip(), page_matrix[3] * text_matrix[5] + page_matrix[5])

    PdfReader(BytesIO(body_table.gm.get(body_table.url("blank_pdf")).content)).pages[0].extract_text(visitor_text=note)
    without_units = [heights[name] for name in ("Body DP", "VP", "EP", "Constitution", "Willpower", "Resist Death")]
    assert all(upper - lower > 9.3 for upper, lower in pairwise(without_units))
