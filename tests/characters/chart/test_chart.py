"""Ranil has 33 DP in one pool, and at HE 125 heals a point in 19.2 hours."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.access import Viewer
from campaign.writing import locked
from characters import access
from characters.belongings import operations as belongings
from characters.chart import readings
from characters.chart.drawing import chart_of
from characters.models import Entry, RecordedCourse
from rules.actions import AddWound, Care, DamageType, Hit, Part
from rules.calendar import DAY, HOUR
from tests.characters.corrections.correcting import write_in
from tests.reading import parse, pdf_text, text_of, words
from tests.table import gm_of, undo, url

A_POINT = 69_120


def chart(character, span=""):
    character_access = access.editable(gm_of(character.campaign), character.pk)
    return chart_of(character_access, character_access.sheet(), span, with_secrets=True)


def lost_at(losses, clock, part=Part.BODY):
    return [lost[part] for at, lost in losses if at <= clock][-1]


def page(person, character, span=""):
    return person.read(url("healing_chart", character), span=span)


def marks(html):
    """What each numbered mark reads."""
    hits = (each for each in parse(html).iter() if each.get("class") == "hit")
    return [words(each[0]).removesuffix(". See the sheet as it was.") for each in hits]


def lower_health(table):
    """By the rulebook's sum, HE 100 takes 25 ÷ 5 off his Damage Points, leaving 28."""
    table.set(table.ranil, stats={**table.ranil.stats, "HE": 100})


def test_a_long_pass_is_drawn_point_by_point_and_the_forecast_goes_on_from_it(table):
    table.record(table.ranil, Hit(10, "Bolt"))
    undo(table.record(table.ranil, Hit(20, "Mistake")))
    table.pass_time(4 * DAY)
    drawn = chart(table.ranil)
    halfway = [point * A_POINT + A_POINT // 2 for point in range(10)]
    assert [lost_at(drawn.past, at) for at in halfway[:5]] == [10, 9, 8, 7, 6]
    alone, nursed = drawn.futures
    assert [lost_at(alone, at) for at in halfway[5:]] == [5, 4, 3, 2, 1]
    assert (lost_at(alone, 8 * DAY), lost_at(nursed, 6 * DAY + 4 * HOUR)) == (0, 0)
    assert "Mistake" not in page(table.gm, table.ranil)
    table.record(table.ranil, Care(on=True))
    assert len(chart(table.ranil).futures) == 1


def test_each_hit_is_drawn_under_the_maximum_of_its_day(table):
    table.record(table.ranil, Hit(2, "Bolt"))
    table.pass_time(10 * DAY)
    lower_health(table)
    table.record(table.ranil, Hit(3, "Knife"))
    table.pass_time(HOUR)
    assert marks(page(table.player, table.ranil, "all")) == [
        "Damage Points, 1 January 1000: 31 of 33",
        "Damage Points, 11 January 1000, 08:00: 25 of 28",
    ]
    assert "not on record" not in page(table.gm, table.ranil, "all")
    assert "Bolt" not in page(table.gm, table.ranil)


def test_a_maximum_that_is_not_on_record_is_not_guessed(table):
    table.record(table.ranil, Hit(2, "Bolt"))
    table.pass_time(10 * DAY)
    RecordedCourse.objects.all().delete()
    Entry.objects.update(moves=None)
    lower_health(table)
    html = page(table.gm, table.ranil)
    assert marks(html) == ["Damage Points, 1 January 1000: 2 lost"]
    assert "maximum before 11 January 1000, 08:00 is not on record" in text_of(html, "whole-chart")
    assert lost_at(chart(table.ranil, "all").past, 2 * A_POINT) == 0


def test_a_wound_written_in_begins_on_its_own_day(table):
    table.pass_time(10 * DAY)
    for days, cause in ((8, "Dog"), (-5, "Old spear")):
        write_in(table.ranil, days * DAY, AddWound(2, cause=cause))
    losses = chart(table.ranil, "all").past
    # The older one heals only from where the record begins: its 2 points take 38.4 hours.
    days = (-5.1, -4, 0.5, 1, 2, 7.9, 8.1, 9)
    assert [lost_at(losses, day * DAY) for day in days] == [0, 2, 2, 1, 0, 0, 2, 1]


def test_each_hurt_part_has_a_row_and_someone_never_hurt_has_no_chart(body_table):
    table = body_table
    assert chart(table.ranil) is None
    assert "data-was-hurt" not in table.player.read(url("sheet", table.ranil))
    table.record(table.ranil, AddWound(4, cause="Dog", part=Part.LEFT_LEG, type=DamageType.PENETRATING))
    table.record(table.ranil, AddWound(2, cause="Slate", part=Part.HEAD))
    rows = [(row.name, row.score, row.maximum) for row in chart(table.ranil).rows]
    assert rows == [("Head", 9, 11), ("Left leg", 9, 13)]


def test_a_crowded_span_is_drawn_from_the_wounds_alone(table, monkeypatch):
    monkeypatch.setattr(readings, "MOST_ENTRIES", 4)

    def queries_after(*hits):
        for damage in hits:
            table.record(table.ranil, Hit(damage))
            table.pass_time(400 * DAY)
        with CaptureQueriesContext(connection) as made:
            html = page(table.gm, table.ranil, "all")
        return len(made), html

    few, _ = queries_after(1, 2, 3)
    many, html = queries_after(*range(4, 11))
    assert few == many and "only the worst" in html
    assert [mark.split(": ")[1] for mark in marks(html)] == [f"{33 - damage} of 33" for damage in range(3, 11)]


def test_a_player_sees_no_hidden_name_on_the_chart_or_on_paper(table):
    table.record(table.ranil, Hit(5, f"Bitten by {table.ambusher.name}"))
    assert table.ambusher.name in page(table.gm, table.ranil)
    printed = pdf_text(table.gm.get(url("sheet_pdf", table.ranil), {"chart": "on"}).getvalue())
    for shown in (page(table.player, table.ranil), printed):
        assert "28 of 33 now" in " ".join(shown.split())
        assert "Bitten by" in shown and table.ambusher.name not in shown
    table.set(table.ranil, shared=True)
    for person, asked in ((table.gm, {}), (table.other, {"chart": "on"})):
        assert "forecast" not in pdf_text(person.get(url("sheet_pdf", table.ranil), asked).getvalue())


@pytest.mark.parametrize("is_ended", [False, True])
def test_a_secret_effect_moves_the_maximum_only_for_a_gm(table, is_ended):
    curse = table.ranil.effects.create(name="Curse", amounts={"HE": "-25"}, secret=True)
    table.record(table.ranil, Hit(9, "Bolt"))
    table.pass_time(3 * DAY)
    if is_ended:
        belongings.end_effect(table.as_gm, table.ranil.pk, curse.pk)
    table.pass_time(HOUR)
    assert marks(page(table.gm, table.ranil)) == ["Damage Points, 1 January 1000: 19 of 28"]
    seen = page(table.player, table.ranil)
    assert marks(seen) == ["Damage Points, 1 January 1000: 24 of 33"]
    printed = pdf_text(table.gm.get(url("sheet_pdf", table.ranil), {"chart": "on"}).getvalue())
    assert "of 28" not in seen + printed and "not on record" not in seen + printed


def test_a_wound_from_paper_is_drawn_whole_though_it_healed_in_a_sliver_of_the_span(table):
    table.pass_time(10 * DAY)
    write_in(table.ranil, -900 * DAY, AddWound(5, cause="Old spear"))
    assert lost_at(chart(table.ranil, "all").past, -400 * DAY) == 5


def test_under_a_secret_effect_a_player_has_every_days_maximum_as_they_knew_it(table):
    """HE 25 higher or lower is 5 Damage Points. The first draught and the curse cancel each other."""

    def lay(name, amount, **keys):
        with locked(table.campaign):
            ends_at = None if keys else table.campaign.clock + DAY
            table.ranil.effects.create(name=name, amounts={"HE": amount}, ends_at=ends_at, **keys)

    table.record(table.ranil, Hit(2, "Bolt"))
    table.pass_time(2 * DAY)
    lay("Curse", "-25", secret=True)
    for _ in range(10):
        lay("Draught", "25")
        table.pass_time(2 * DAY)
    own = access.editable(Viewer(table.player.member), table.ranil.pk)
    own.viewer.campaign.refresh_from_db()
    drawn = chart_of(own, own.sheet(), "year", with_secrets=False)
    noons = [day * DAY + 12 * HOUR for day in range(22)]
    assert [[most for at, most in drawn.maxima if at <= noon][-1][Part.BODY] for noon in noons] == [
        33,
        33,
        *[38, 33] * 10,
    ]
    assert drawn.unknown_until is None


def test_each_of_many_wounds_ends_on_its_own_day(table):
    for _ in range(22):
        table.record(table.ranil, Hit(1))
        table.pass_time(100 * DAY)
    losses = chart(table.ranil, "all").past
    assert [lost_at(losses, at) for at in (A_POINT - 1, A_POINT)] == [1, 0]
