from decimal import Decimal

import pytest
from django.core.management import call_command

from campaign.merging import FieldEdit, comparable
from campaign.models import Campaign
from campaign.options import operations
from campaign.refusals import BadValue
from characters.models import Character, Entry
from rules.actions import Hit
from rules.energion.age_bands import AGING_TABLE, AgeBand
from tests.jobs import finish_jobs
from tests.reading import form_data, problems, text_of
from tests.table import gm_of, sheet_of


def rules_form(table):
    return form_data(table.gm.read(table.url("house_rules")), "rolled_pool")


def test_a_house_rule_changes_the_figures_and_is_logged(table):
    page = table.gm.post(table.url("house_rules"), {**rules_form(table), "carry_time_in_percent": "on"}, follow=True)
    assert "Carry time reads NECC as 10%: off → on Gwen" in text_of(page.text)
    assert sheet_of(table.miri).figures["carry_time"].shown == "45.23"


def test_two_gms_changing_different_rules_both_count(table):
    stale = rules_form(table)
    table.gm.post(table.url("house_rules"), {**stale, "rolled_pool": "40"})
    table.gm.post(table.url("house_rules"), {**stale, "designed_total": "850"})
    table.campaign.refresh_from_db()
    assert (table.campaign.house.rolled_pool, table.campaign.house.designed_total) == (40, 850)


def test_a_bad_house_rule_is_explained_and_the_rest_is_kept(table):
    page = table.gm.post(
        table.url("house_rules"), {**rules_form(table), "rolled_pool": "-1", "designed_total": "77"}
    ).text
    assert problems(page) == {"rolled_pool": "This runs from 0 to 800."}
    assert page.index("Nothing was saved.") < page.index('class="setting"')
    assert form_data(page, "rolled_pool")["designed_total"] == ["77"]


def test_the_operations_refuse_what_the_forms_would(table):
    gm = gm_of(table.campaign)
    with pytest.raises(BadValue, match="2 decimals"):
        operations.change_house_rules(gm, {"energion_points_a_day": FieldEdit(Decimal("0.005"), seen="1")})
    with pytest.raises(BadValue, match="whole number"):
        operations.change_house_rules(gm, {"rolled_pool": FieldEdit(Decimal("1.5"), seen="0")})
    with pytest.raises(BadValue, match="A name has"):
        operations.change_aging_table(gm, {"table": FieldEdit((AgeBand(0, " "),), seen=comparable(AGING_TABLE))})


def test_deleting_a_campaign_needs_its_name(table):
    table.record(table.ranil, Hit(3))
    assert "Nothing was deleted" in table.gm.post(table.url("delete_campaign"), {"name": "Bire"}).text
    table.gm.post(table.url("delete_campaign"), {"name": "Biret"})
    assert table.player.get(table.url("roster")).status_code == 404 and "Ranil" not in table.player.read("/")
    finish_jobs()
    assert not any(model.objects.exists() for model in (Campaign, Character, Entry))


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out


def test_whoever_keeps_the_other_value_after_a_clash_saves_the_rest(table):
    left_open = rules_form(table)
    table.gm.post(table.url("house_rules"), {**rules_form(table), "rolled_pool": "50"})
    mine = {**left_open, "rolled_pool": "40", "designed_total": "850"}
    assert "Pool for rolled characters was saved meanwhile as: 50" in text_of(
        table.gm.post(table.url("house_rules"), mine).text
    )
    table.gm.post(table.url("house_rules"), {**mine, "keep-rolled_pool": "theirs"})
    table.campaign.refresh_from_db()
    assert (table.campaign.house.rolled_pool, table.campaign.house.designed_total) == (50, 850)
