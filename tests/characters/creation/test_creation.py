import pytest

from characters.models import Character, StatRoll
from rules import limits
from rules.energion.species import STAT_NAMES
from tests.reading import form_data, problems, text_of
from tests.table import HTMX, sheet_of, url

AVERAGE = dict.fromkeys(STAT_NAMES, 100)


def choice(table, method, species="Human"):
    return {"method": method, "species": table.campaign.species.get(name=species).pk}


def roll(table, method):
    table.player.post(table.url("create_stats"), {**choice(table, method), "roll": ""}, headers=HTMX)
    return StatRoll.objects.first().stats


def create(table, method, stats, person=None, **fields):
    data = {"name": "Nia", **choice(table, method), **stats, **fields}
    return (person or table.player).post(table.url("create"), data, follow=True).text


def test_reloading_or_switching_methods_never_rerolls(table):
    rolled = roll(table, "rolled")
    for method in ("typed", "designed", "rolled"):
        table.player.post(table.url("create_stats"), choice(table, method), headers=HTMX)
    shown = form_data(table.player.read(table.url("create")), "method")
    assert {stat: int(shown[stat][0]) for stat in STAT_NAMES} == rolled
    assert StatRoll.objects.count() == 1


def test_a_rolled_character_needs_a_roll_and_keeps_to_it(table):
    assert "Roll the dice first" in create(table, "rolled", AVERAGE)
    rolled = roll(table, "rolled")
    StatRoll.objects.update(stats={**rolled, "IQ": 100})
    page = create(table, "rolled", {**rolled, "IQ": 101})
    assert problems(page) == {"IQ": "That is 1 point more than the pool holds."}
    assert form_data(page, "method")["name"] == ["Nia"]


def test_the_pool_exchanges_and_figures_follow_the_typing(table):
    roll(table, "designed")
    StatRoll.objects.update(stats=AVERAGE)
    typed = {**choice(table, "designed"), **AVERAGE, "ST": 150, "IQ": 89}
    page = table.player.post(table.url("create_preview"), typed, headers=HTMX).text
    assert text_of(page, "budget").startswith("Pool 100 + 5 from exchanges − 50 spent = 55 left")
    assert text_of(page, "figure-lift-summary") == "Lift was 50 150 kg"
    assert text_of(page, "status").startswith("Pool: 55 left") and not problems(page)


def test_only_a_gm_passes_the_species_limits(table):
    godly = {**AVERAGE, "ST": 400}
    assert "from 1 to 200" in problems(create(table, "typed", godly, touched_by_a_god="on"))["ST"]
    create(table, "typed", godly, table.gm, touched_by_a_god="on", is_npc="on")
    made = Character.objects.get(name="Nia")
    assert (made.stats["ST"], made.hidden, made.approved) == (400, True, True)


def test_npcs_are_rolled_up_numbered_hidden_and_grouped_in_one_step(table):
    data = {"name": "Raider", "how_many": 3, "combat_level": 2, "group": "Kal band", **choice(table, "rolled", "Kal")}
    table.gm.post(table.url("roll_npcs"), data)
    made = table.campaign.groups.get(name="Kal band").characters.filter(hidden=True, species__name="Kal")
    assert [npc.name for npc in made] == ["Raider 1", "Raider 2", "Raider 3"]
    assert sheet_of(made[0]).character.combat_level == 2


def test_a_full_campaign_takes_no_more(table, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 3)
    assert "The limit is 3 characters" in create(table, "typed", AVERAGE)
    assert "The limit is 3 characters" in table.act("copy", table.ambusher, copies=1).text
    assert Character.objects.count() == 3


@pytest.fixture
def troll(table):
    blank = form_data(table.gm.read(table.url("new_species")), "name")
    table.gm.post(table.url("new_species"), {**blank, "name": "Troll", "ST": 300, "amphibian": "on", "sight_night": 95})
    return table.campaign.species.get(name="Troll")


def test_a_gms_own_species_sets_ranges_and_figures(table, troll):
    assert "from 200 to 400" in problems(create(table, "typed", AVERAGE, table.gm, species=troll.pk))["ST"]
    create(table, "typed", {**AVERAGE, "ST": 300}, table.gm, species=troll.pk)
    figures = sheet_of(Character.objects.get(name="Nia")).figures
    assert (figures["dive_time"].value, figures["sight_night"].value) == (30, 95)
    assert "species of Nia" in table.gm.post(table.url("delete_species", troll.pk), follow=True).text


def test_a_player_cannot_pick_a_species_that_the_gm_keeps_back(table, troll):
    page = create(table, "typed", {**AVERAGE, "ST": 300}, species=troll.pk)
    assert "species" in problems(page) and "Troll" not in page


def test_a_book_species_can_be_given_other_night_vision_in_one_campaign(table):
    address = table.url("edit_species", table.ranil.species_id)
    table.gm.post(address, {**form_data(table.gm.read(address), "sight_dusk"), "sight_dusk": 75, "ST": 500})
    assert "Dusk or moon 75 %" in text_of(table.player.read(url("sheet", table.ranil)))
    assert sheet_of(table.ranil).character.species.averages == AVERAGE


def restart(table, page, **changed):
    reply = table.player.post(table.url("create_stats"), {**page, **changed}, headers=HTMX).text
    return {**page, **changed, **form_data(f"<form>{reply}</form>", "untouched")}


def test_stats_that_were_typed_in_outlast_a_change_of_species_or_method(table):
    page = restart(table, form_data(table.player.read(table.url("create")), "method"), method="typed")
    page = restart(table, page, ST="135", IQ="", **choice(table, "typed", "Kal"))
    assert (page["ST"], page["IQ"], page["AG"]) == (["135"], [""], ["100"])
    page = restart(table, {**restart(table, page, method="rolled"), "ST": "1"}, method="typed")
    assert page["ST"] == ["135"]


def test_stats_that_were_left_alone_follow_the_species(table):
    page = restart(table, form_data(table.player.read(table.url("create")), "method"), method="typed")
    page = restart(table, page, **choice(table, "typed", "Kal"))
    averages = table.campaign.species.get(name="Kal").averages
    assert {stat: int(page[stat][0]) for stat in STAT_NAMES} == averages != AVERAGE


def test_what_was_typed_comes_back_if_the_species_has_been_deleted(table):
    bears = table.campaign.species.create(name="Bears", averages=table.ranil.stats)
    address = table.url("edit_species", bears.pk)
    page = form_data(table.gm.read(address), "special")
    bears.delete()
    reply = table.gm.post(address, page | {"special": "Sleeps all winter"})
    assert "deleted this meanwhile" in reply.text and "Sleeps all winter" in reply.text
