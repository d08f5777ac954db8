from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.actions import Hit
from tests.characters.open_sheet import OpenSheet
from tests.reading import form_data, parse, problems, text_of
from tests.table import sheet_of, url


def saved(table):
    table.ranil.refresh_from_db()
    return table.ranil


def test_a_figure_opens_to_its_formula_numbers_and_label(player):
    assert "book 50 + 2 × ST bonus Base +50 2 × ST bonus 2 × 35 +70 Lift 120" in player.shows("figure-lift")
    assert "reading" in player.shows("figure-encumbrance")


def test_typing_recomputes_marks_what_moved_and_saves_nothing(table, gm):
    gm.type(ST="150").recompute()
    assert gm.shows("figure-lift-summary") == "Lift was 120 150 kg"
    assert gm.shows("figure-damage_points-summary") == "Damage Points 33"
    assert gm.shows("status").startswith("Unsaved changes")
    assert parse(gm.reply).find(".//input") is None
    assert saved(table).stats["ST"] == 135


def test_typing_a_value_back_is_no_change(gm):
    assert gm.type(ST=" 135 ").recompute().shows("status") == "Saved"


def test_an_untouched_sheet_saves_nothing(table, gm):
    assert gm.add("item").save().shows("status") == "Saved"
    assert not table.ranil.changes.exists() and table.ranil.items.count() == 4


def test_a_new_maximum_leaves_damage_taken_alone(table, gm):
    table.record(table.ranil, Hit(12))
    gm.type(HE="150").save()
    pool = sheet_of(table.ranil).health.pools[0]
    assert (pool.maximum, pool.lost) == (38, 12)


def test_the_gm_sees_who_changed_a_stat_when_and_from_what(table):
    table.set(table.campaign, players_edit_stats=True)
    OpenSheet(table.player, table.ranil).type(ST="140").save()
    when = table.ranil.changes.get().at
    page = text_of(table.gm.read(url("changes", table.ranil)))
    assert f"Strength: 135 → 140 Put back… · Pat, {when.day} {when:%b %Y}" in page


def test_a_secret_that_a_gm_took_out_of_the_notes_is_not_in_the_players_log(table, gm):
    gm.type(notes="The duke did it").save().type(notes="Nothing").save()
    assert "The duke did it" in table.gm.read(url("changes", table.ranil))
    assert "The duke did it" not in table.player.read(url("changes", table.ranil))


@pytest.mark.parametrize("typed", ["1,5", " 1.5 "])
def test_a_weight_takes_either_decimal_mark(player, pack, typed):
    player.type_in(pack, weight=typed).save()
    pack.refresh_from_db()
    assert pack.weight == Decimal("1.5")


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("weight", "1,500", "Does 1,500 mean 1.5 or 1500?"),
        ("weight", "heavy", "Type a number"),
        ("quantity", "-1", "from 0 to 1,000,000"),
        ("maneuver_factor", "85", "in tens"),
        ("encumbrance_factor", "6", "from 1 to 5"),
        ("name", "", "required"),
    ],
)
def test_a_bad_item_is_explained_beside_its_field_and_nothing_is_saved(table, player, pack, field, typed, message):
    player.type(notes="Kept").type_in(pack, **{field: typed}).save()
    assert message in player.problems[field]
    assert player.shows("status").startswith("Not saved")
    assert saved(table).notes != "Kept"


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("IQ", "201", "from 1 to 200 for the Human species"),
        ("ST", "1.5", "whole number"),
        ("name", "x" * 121, "The limit is 120 characters"),
        ("background", "x" * 50_001, "The limit is 50,000 characters"),
        ("notes", "a\0b", "Null characters"),
        ("species", "nonsense", "valid"),
    ],
    ids=lambda value: value[:10].replace("\0", ""),
)
def test_a_limit_is_explained_beside_its_field(gm, field, typed, message):
    assert message in gm.type(**{field: typed}).save().problems[field]


def test_without_htmx_a_refused_form_comes_back_with_everything_typed(table, gm):
    page = table.gm.post(
        url("edit_sheet", table.ranil), gm.type(ST="lots", notes="Kept").add("item", name="Rope").data
    ).text
    assert problems(page).keys() == {"ST"}
    table.gm.post(url("edit_sheet", table.ranil), {**form_data(page, "notes"), "ST": "136"})
    assert saved(table).notes == "Kept" and table.ranil.items.filter(name="Rope").exists()


def test_a_new_species_brings_its_limits_and_a_god_lifts_them(table, gm):
    gm.type(species=table.campaign.species.get(name="Giant Tlazil").pk).save()
    assert "from 150 to 350" in gm.problems["ST"] and "150–350" in gm.shows("id_ST_helptext")
    assert not gm.type(touched_by_a_god="on").save().problems


def test_a_stat_left_out_of_range_by_a_rule_does_not_block_other_edits(table):
    table.set(table.ranil, stats={**table.ranil.stats, "ST": 200, "AG": 200})
    assert not OpenSheet(table.player, table.ranil).type(notes="Fine").save().problems


def test_a_height_outside_the_species_is_never_refused(table, player):
    player.type(height="3,1").save()
    assert saved(table).height == Decimal("3.1")


def test_an_approved_characters_player_cannot_change_stats_skills_or_gm_fields(table, player):
    assert "gm_notes" not in player.data
    forged = OpenSheet(table.gm, table.ranil).type(gm_notes="", touched_by_a_god="on", ST="200")
    forged.type_in(table.ranil.skills.first(), remove="on").add("skill", name="Magic", kind="mental", level="40")
    forged.person = table.player
    forged.save()
    assert str(table.ranil.proposals.get()).startswith("Strength, Removed ")
    assert (saved(table).stats["ST"], saved(table).touched_by_a_god, table.ranil.skills.count()) == (135, False, 4)
    assert "informs" in saved(table).gm_notes


@pytest.mark.parametrize(("weight", "overloaded"), [("103", False), ("103.001", True)])
def test_the_page_takes_the_rules_side_of_a_load_on_the_boundary(player, pack, weight, overloaded):
    player.type_in(pack, weight=weight).save()
    assert ("Overloaded" in player.shows("figures")) is overloaded


def test_a_sheets_queries_do_not_grow_with_its_rows_or_history(table):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table.player.read(url("sheet", table.ranil))
        return len(made)

    table.record(table.ranil, Hit(1))
    before = queries()
    for _ in range(6):
        table.record(table.ranil, Hit(1))
        table.ranil.items.create(name="More")
    assert queries() == before


def test_markup_in_a_name_stays_text(table, gm):
    gm.type(name="<img src=x>").add("item", name="<b id=made>", weight="1").save()
    for page in (
        table.gm.read(url("edit_sheet", table.ranil)),
        table.gm.read(table.url("roster")),
        table.other.read(table.url("roster")),
    ):
        assert "<img src=x>" in text_of(page) and parse(page).find(".//*[@id='made']") is None
