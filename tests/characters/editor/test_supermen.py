import json

import pytest
from django.urls import reverse

from campaign.models import Campaign
from characters.models import StatRoll, Step
from rules.actions import Hit
from tests.characters.open_sheet import OpenSheet
from tests.program import DATA
from tests.reading import form_data, pdf_text, problems, text_of
from tests.table import HTMX, sheet_of, undo, url

HERON = json.loads((DATA / "night-heron.json").read_text())["abilities"]


@pytest.fixture
def city(table):
    table.gm.post(reverse("start_campaign"), {"name": "City", "ruleset_key": "men-and-supermen"})
    table.campaign = Campaign.objects.get(name="City")
    table.gm.member = table.campaign.members.get()
    return table


@pytest.fixture
def heron(city):
    city.gm.post(city.url("create"), {"name": "Night Heron", "method": "typed", **HERON})
    return city.campaign.characters.get()


def test_figures_follow_the_typing_in_the_creation_form(city):
    page = city.gm.post(city.url("create_preview"), {"method": "typed", **HERON}, headers=HTMX).text
    assert text_of(page, "figure-vp-summary").endswith("40") and text_of(page, "figure-mass-summary").endswith(
        "92.1 kg"
    )


def test_rolled_abilities_are_kept_and_must_stand_while_the_rest_are_typed(city):
    city.gm.post(city.url("create_stats"), {"method": "rolled", "roll": ""}, headers=HTMX)
    form = {**form_data(city.gm.read(city.url("create")), "method"), "name": "Moth", "build": 33}
    assert "was rolled as" in problems(city.gm.post(city.url("create"), {**form, "strength": 19}).text)["strength"]
    rolled = StatRoll.objects.get().stats
    city.gm.post(city.url("create"), form)
    assert city.campaign.characters.get().stats == {**rolled, "build": 33, "willpower": 10}


def test_the_first_roll_brings_the_usual_height_with_it(city):
    page = city.gm.post(city.url("create_stats"), {"method": "rolled", "roll": ""}, headers=HTMX).text
    assert form_data(f"<form>{page}</form>", "height")["height"] == ["1.75"] and not problems(page)


def test_a_hero_goes_from_sheet_to_paper(city, heron):
    OpenSheet(city.gm, heron).add("power", name="Flight", text="Glides in silence").save()
    city.record(heron, Hit(43, "Girder"))
    text = pdf_text(city.gm.get(url("sheet_pdf", heron)).content)
    assert all(each in text for each in ("Newoen", "Body DP 5 of 8", "Resist Death 4", "Glides in silence", "Girder"))


def test_a_change_of_mass_scales_wounds_and_undo_puts_both_back(city, heron):
    city.record(heron, Hit(4, past_vp=True))
    OpenSheet(city.gm, heron).type(agility="18").save()
    assert Step.objects.count() == 1
    # At 2.9 m the mass is 354.75 kg, so Body DP is 6 + 18 − 7.
    OpenSheet(city.gm, heron).type(height="2.9").save()
    assert (sheet_of(heron).health.pools[0].maximum, sheet_of(heron).health.pools[0].lost) == (17, 9)
    undo(Step.objects.first())
    assert (sheet_of(heron).health.pools[0].maximum, sheet_of(heron).health.pools[0].lost) == (8, 4)
