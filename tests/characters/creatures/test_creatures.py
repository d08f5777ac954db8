import re
from random import Random
from statistics import mean

import pytest
from django.test import Client

from campaign.merging import FieldEdit
from campaign.refusals import Refused
from characters.creatures import operations
from characters.editor.operations import save_sheet
from characters.models import Character
from characters.species.operations import delete_species
from rules.actions import Hit
from rules.dice import Dice
from rules.energion.species import BOOK_SPECIES
from rules.house import HouseRules
from rules.variation import varied
from tests.characters.bestiary import wolf_of
from tests.characters.scene import ROUTES, address
from tests.jobs import finish_jobs
from tests.reading import form_data, parse, pdf_text, words
from tests.table import Table, sheet_of, url

# All that makes sense for a pattern.
OF_A_CREATURE = {
    "sheet",
    "edit_sheet",
    "recompute",
    "discard_draft",
    "open_row",
    "add_list",
    "changes",
    "compare_sheet",
    "new_counter",
    "new_effect",
    "save_to_library",
    "end_effect",
    "names_given_away",
    "change_portrait",
    "creature_copies",
    "update_creature_copies",
    "delete_creature",
}


@pytest.fixture
def table(body_table):
    return body_table


@pytest.fixture
def wolf(table):
    return wolf_of(table)


def test_no_address_gives_a_creature_to_a_player_or_lets_a_gm_play_it(scene):
    scene.creature.items.create(name="Fangs", weight=0)
    reached = set()
    for name in sorted((each for each in ROUTES if "character_id" in ROUTES[each]), key="delete_creature".__eq__):
        path = address(scene, name, scene.ranil).replace(str(scene.ranil.pk), str(scene.creature.pk))
        for method in (Client.get, Client.post):
            assert method(scene.player, path).status_code in (404, 405), name
        if {method(scene.gm, path).status_code for method in (Client.get, Client.post)} - {404, 405}:
            reached.add(name)
    assert reached == OF_A_CREATURE


def test_a_creature_is_on_no_list_and_off_the_clock_and_its_name_is_not_masked(table, wolf):
    save_sheet(table.as_gm, wolf.pk, {"name": FieldEdit("Warg", "Wolf"), "notes": FieldEdit("Howls.", "")})
    assert str(table.campaign.library.get()) == "Warg"
    table.record(table.ranil, Hit(25, "Bitten by Wolf or Warg"))
    assert "Bitten by Wolf or Warg" in table.player.read(url("sheet", table.ranil))
    table.pass_time(3600)
    assert not wolf.entries.exists()
    pages = [table.url(name) for name in ("roster", "clock", "journal", "print", "stash", "export_roster")]
    for page in (*pages, "/admin/characters/character/"):
        assert not re.search(f"{wolf.pk}|(?<!or )Warg", table.gm.read(page)), page


def test_its_sheet_offers_nothing_of_play_and_its_card_prints(table, wolf):
    page = table.gm.read(url("sheet", wolf))
    assert "Bite" in page and not re.search("Hurt|Retire|Reveal|Put down|Give", words(parse(page).find(".//main")))
    table.gm.post(table.url("print_cards"), {"character": wolf.pk})
    finish_jobs()
    card = pdf_text(table.gm.get(table.url("job_pdf", table.gm.user.jobs.get().pk)).getvalue())
    assert "Wolf" in card and "Bite" in card


def test_a_new_creature_is_of_its_own_species_and_is_not_special(table):
    page = table.url("new_creature")
    table.gm.post(page, {**form_data(table.gm.read(page), "shape"), "name": "Ogre", "ST": 320})
    ogre = Character.with_patterns.get(name="Ogre")
    assert (ogre.species.name, ogre.species.playable, ogre.special) == ("Ogre", False, False)
    assert (ogre.stats["ST"], ogre.species.averages["ST"], ogre.stats["IQ"]) == (320, 320, 100)


def test_two_creatures_cannot_share_a_name_and_one_keeps_its_species_from_being_deleted(table, wolf):
    bears = table.campaign.species.create(name="Bears", averages=wolf.stats)
    bear = operations.create(table.as_gm, "Bear", species_id=bears.pk)
    with pytest.raises(Refused, match="of that name already"):
        save_sheet(table.as_gm, bear.pk, {"name": FieldEdit("wolf", "Bear")})
    with pytest.raises(Refused, match="species of Bear"):
        delete_species(table.as_gm, bears.pk)


def test_moving_a_bestiary_to_the_library_leaves_whoever_has_been_in_play(table):
    table.act("copy", table.ambusher, copies=1)
    table.set(table.campaign.characters.get(name__endswith=" 1"), name="Bandit 1")
    bandit = table.campaign.characters.get(name="Bandit 1")
    table.record(table.ambusher, Hit(25))
    table.ambusher.effects.create(name="Scales")
    table.ambusher.effects.create(name="Dazed", ends_at=10**12)
    made = operations.save_as_creatures(table.as_gm, [bandit.pk, table.ambusher.pk], move=True)
    assert [each.name for each in made] == ["Bandit", table.ambusher.name]
    assert set(table.campaign.characters.all()) == {table.ranil, table.miri, table.ambusher}
    assert (made[1].health, [str(each) for each in made[1].effects.all()]) == ({}, ["Scales"])
    assert made[0].items.count() == table.ambusher.items.count() > 0


def test_a_hidden_name_stays_masked_when_its_bearer_moves_to_the_library(table):
    table.ranil.items.create(name="Fang of the Dragon-Serpent Ambusher")
    operations.save_as_creatures(table.as_gm, [table.ambusher.pk], move=True)
    assert table.campaign.characters.count() == 2
    assert "Fang of someone" in table.player.read(url("sheet", table.ranil))


def test_copies_are_numbered_and_hidden_and_outlast_their_creature(table, wolf):
    copies = operations.make_copies(table.as_gm, wolf.pk, 2) + operations.make_copies(table.as_gm, wolf.pk, 1)
    assert [(each.name, each.hidden, each.stats) for each in copies] == [
        (f"Wolf {number}", True, wolf.stats) for number in (1, 2, 3)
    ]
    before = [sheet_of(each) for each in copies]
    operations.delete(table.as_gm, wolf.pk)
    assert [sheet_of(each) for each in copies] == before
    assert not (table.campaign.library.exists() or Character.with_patterns.filter(is_pattern=True).exists())


@pytest.mark.parametrize("species", BOOK_SPECIES, ids=lambda each: each.name)
def test_varied_stats_lie_within_a_fifth_of_the_species_average_and_centre_on_it(species):
    dice = Dice(Random(0))
    sets = [varied(dict.fromkeys(species.averages, 1), species, HouseRules(), dice) for _ in range(200)]
    for stat, average in species.averages.items():
        values = [each[stat] for each in sets]
        assert 0.8 * average - 0.5 <= min(values) < average < max(values) <= 1.2 * average + 0.5
        assert mean(values) == pytest.approx(average, rel=0.025)


def test_in_men_and_supermen_copies_vary_around_the_creatures_own_abilities(db):
    table = Table("energion")
    table.campaign.characters.all().delete()
    table.set(table.campaign, ruleset_key="men-and-supermen")
    table.gm.member.refresh_from_db()
    robot = operations.create(table.as_gm, "Robot")
    Character.with_patterns.update(varies=True, stats=robot.stats | {"build": 100})
    builds = {each.stats["build"] for each in operations.make_copies(table.as_gm, robot.pk, 30)}
    assert len(builds) > 3 and min(builds) >= 80 and max(builds) <= 120
    assert "Robot" in table.gm.read(url("edit_sheet", robot))


def test_a_formula_box_on_its_sheet_answers_a_gm_alone(table, wolf):
    asked = {"formula": "ST + 1", "character": wolf.pk, "draft": "true"}
    assert table.gm.get(table.url("try_formula"), asked).json()["result"] == "For Wolf: 101"
    assert table.player.get(table.url("try_formula"), asked).status_code == 404
