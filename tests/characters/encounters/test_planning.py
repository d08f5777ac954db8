import pytest

from campaign.refusals import Refused
from characters.creatures import operations as creatures
from characters.encounters.newcomers import Newcomers
from characters.encounters.operations import end
from characters.encounters.planning import operations
from characters.encounters.planning.fighters import lines_of
from characters.encounters.trials.entrants import lineup_of
from characters.models import Encounter
from rules import limits
from tests.characters.bestiary import wolf_of
from tests.characters.encounters.screen import AMBUSHER
from tests.reading import form_data, parse, words
from tests.stored import cells
from tests.table import HTMX, sheet_of


@pytest.fixture
def wolf(table):
    return wolf_of(table, varies=True)


@pytest.fixture
def plan(table, wolf):
    return operations.plan(table.as_gm, "Ford", Newcomers([table.ranil.pk, table.ambusher.pk], creatures={wolf.pk: 3}))


def sides(encounter):
    found = {"party": [], "foes": []}
    for line in lines_of(encounter):
        found[line.stored.side].append(
            f"{line.stored.how_many} × {line.stored}" if line.is_a_creature else str(line.stored)
        )
    return found


def test_a_plan_makes_nothing_and_its_lineup_is_the_very_copies_that_the_start_makes(table, plan):
    before = cells()
    foreseen = {each.sheet.name: each.sheet.character for each in lineup_of(plan).entrants[1:]}
    assert sides(plan) == {"party": ["Lt. Ranil"], "foes": [AMBUSHER, "3 × Wolf"]}
    assert cells() == before and table.campaign.characters.count() == 3
    operations.start(table.as_gm, plan.pk)
    made = plan.combatants.filter(side="foes")
    assert {str(each): sheet_of(each.character).character for each in made} == foreseen


def test_the_page_shows_each_ones_health_and_attacks(table, plan):
    foes = words(parse(table.gm.read(plan.get_absolute_url())).find(".//*[@id='side-foes']"))
    assert "Wolf" in foes and "Bite 60% 2d6" in foes and "DP 10" in foes


def test_starting_from_two_pages_makes_the_copies_once(table, plan):
    pages = [form_data(table.gm.read(plan.get_absolute_url()), "real_dice") for _ in range(2)]
    for page in (*pages, *pages):
        assert table.gm.post(plan.get_absolute_url(), page).url == plan.get_absolute_url()
    assert table.campaign.characters.filter(name__startswith="Wolf").count() == 3


def test_real_dice_are_asked_for_copies_that_do_not_exist_until_the_last_answer(table, plan):
    address = plan.get_absolute_url()
    page = table.gm.post(address, {**form_data(table.gm.read(address), "real_dice"), "real_dice": "on"}).text
    for face in (5, 5, 10, 1, 10):
        assert table.campaign.characters.count() == 3
        page = table.gm.post(address, {**form_data(page, "real_dice"), "face_1": face}).text
    order = [str(each) for each in plan.combatants.all()]
    assert len(order) == 5 and order.index("Wolf 2") < min(order.index("Wolf 1"), order.index("Wolf 3"))


def test_a_creature_stands_for_its_copies_when_they_are_unready_or_revealed(table, plan, wolf):
    operations.change_line(table.as_gm, plan.pk, plan.creatures.get().key, unready=True)
    operations.start(table.as_gm, plan.pk, reveal=[wolf.pk])
    found = {str(each): (each.surprised, each.character.hidden) for each in plan.combatants.all()}
    assert found == {"Lt. Ranil": (False, False), AMBUSHER: (False, True)} | {
        f"Wolf {number}": (True, False) for number in (1, 2, 3)
    }


def test_a_fight_is_run_again_as_it_was_planned_with_fresh_copies(table, plan, wolf):
    operations.catch_unready(table.as_gm, plan.pk, "party", True)
    operations.start(table.as_gm, plan.pk)
    operations.bring_in(table.as_gm, plan.pk, Newcomers([table.miri.pk], creatures={wolf.pk: 1}))
    end(table.as_gm, plan.pk)
    again = operations.plan_again(table.as_gm, plan.pk)
    assert sides(again) == {"party": ["Lt. Ranil"], "foes": [AMBUSHER, "3 × Wolf"]}
    assert [each.unready for each in again.combatants.all()] == [True, False]
    operations.start(table.as_gm, again.pk)
    assert {str(each) for each in again.combatants.filter(planned=False)} == {"Wolf 5", "Wolf 6", "Wolf 7"}


def test_creatures_join_a_running_fight_last_and_on_the_side_that_is_chosen(table, screen, wolf):
    sent = {"who": f"creature {wolf.pk}", "how_many": 2, "side": "party", "reveal": "on"}
    table.gm.post(table.url("bring_in", screen.encounter.pk), sent)
    assert [(str(each), each.side) for each in screen.encounter.combatants.all()][-2:] == [
        ("Wolf 1", "party"),
        ("Wolf 2", "party"),
    ]
    assert "Wolf 2" in table.player.read(table.url("encounters"))


def test_a_creature_that_changes_sides_joins_its_kind_there(table, plan, wolf):
    operations.bring_in(table.as_gm, plan.pk, Newcomers(creatures={wolf.pk: 1}, side="party"))
    assert sides(plan) == {"party": ["Lt. Ranil", "1 × Wolf"], "foes": [AMBUSHER, "3 × Wolf"]}
    operations.change_line(table.as_gm, plan.pk, plan.creatures.get(side="party").key, side="foes")
    assert list(plan.creatures.values_list("side", "how_many")) == [("foes", 4)]


def test_a_plan_says_that_its_creature_was_deleted_and_starts_only_without_it(table, plan, wolf):
    creatures.delete(table.as_gm, wolf.pk)
    assert "deleted from the library" in table.gm.read(plan.get_absolute_url())
    assert "3 × Wolf (deleted)" in words(parse(table.gm.read(table.url("encounters"))))
    with pytest.raises(Refused, match="Wolf is no longer in the library"):
        operations.start(table.as_gm, plan.pk)
    operations.take_out(table.as_gm, plan.pk, plan.creatures.get().key)
    assert operations.start(table.as_gm, plan.pk).combatants.count() == 2


@pytest.mark.parametrize(("typed", "told"), [("0", "1"), ("", "how many"), ("many", "number"), ("9", "limit is 8")])
def test_a_bad_number_is_refused_with_its_cause(table, plan, monkeypatch, typed, told):
    monkeypatch.setattr(limits, "COMBATANTS", 8)
    sent = {"key": plan.creatures.get().key, "how_many": typed}
    reply = table.gm.post(table.url("change_plan", plan.pk), sent, headers=HTMX)
    assert (reply.status_code, plan.creatures.get().how_many) == (400, 3) and told in reply.text


def test_a_plan_takes_a_group_and_only_one_fight_runs(table, screen):
    table.act("add_to_group", table.miri, group_name="Clergy")
    later = operations.plan(table.as_gm, "Later", Newcomers())
    table.gm.post(table.url("bring_in", later.pk), {"who": f"group {table.campaign.groups.get().pk}", "side": "foes"})
    assert sides(later) == {"party": [], "foes": ["Miri"]}
    start = form_data(table.gm.read(later.get_absolute_url()), "real_dice")
    assert "Ford is under way" in table.gm.post(later.get_absolute_url(), start).text


def test_a_new_encounter_begins_with_the_party(table):
    table.gm.post(table.url("plan_encounter"))
    assert sides(Encounter.objects.get()) == {"party": ["Lt. Ranil", "Miri"], "foes": []}


def test_only_the_fallen_are_stripped_as_a_fight_ends(table, screen):
    with pytest.raises(Refused, match="Only the fallen"):
        end(table.as_gm, screen.encounter.pk, strip=[table.ranil.pk])
