import pytest

from campaign.refusals import Refused
from characters.encounters.newcomers import Newcomers
from characters.encounters.operations import end
from characters.encounters.planning import operations
from characters.models import Encounter
from rules import limits
from tests.characters.encounters.screen import AMBUSHER
from tests.reading import form_data


def test_a_plan_takes_groups_and_copies_and_only_one_fight_runs(table, screen):
    table.act("add_to_group", table.miri, group_name="Clergy")
    plan = {"name": "Later", "groups": table.campaign.groups.get().pk, "copy_of": table.ambusher.pk, "copies": 2}
    assert "Later" in table.gm.post(table.url("plan_encounter"), plan, follow=True).text
    later = Encounter.objects.get(name="Later")
    assert [str(each) for each in later.combatants.all()] == ["Miri", f"{AMBUSHER} 1", f"{AMBUSHER} 2"]
    start = form_data(table.gm.read(later.get_absolute_url()), "unready")
    assert "Ford is under way" in table.gm.post(later.get_absolute_url(), start).text


def test_two_pages_of_one_plan_each_change_only_their_own_ticks(table):
    plan = operations.plan(table.as_gm, "Ford", Newcomers([table.ranil.pk, table.miri.pk]))
    address = table.url("replan_encounter", plan.pk)
    opened = form_data(table.gm.read(address), "copies")
    table.gm.post(address, {**opened, "name": "Ridge", "characters": [table.ranil.pk]})
    table.gm.post(address, {**opened, "characters": [*opened["characters"], table.ambusher.pk]})
    assert (str(Encounter.objects.get()), list(map(str, plan.combatants.all()))) == ("Ridge", ["Lt. Ranil", AMBUSHER])


def test_a_new_plan_that_is_sent_again_with_other_ticks_makes_nothing_twice(table):
    sent = {**form_data(table.gm.read(table.url("encounters")), "copies"), "copy_of": table.ambusher.pk}
    table.gm.post(table.url("plan_encounter"), sent)
    assert "planned already" in table.gm.post(table.url("plan_encounter"), {**sent, "characters": table.miri.pk}).text
    assert (Encounter.objects.count(), table.campaign.characters.count()) == (1, 6)


def test_a_plan_that_is_too_large_leaves_no_copies_behind(table, monkeypatch):
    monkeypatch.setattr(limits, "COMBATANTS", 3)
    with pytest.raises(Refused, match="from 1 to 3 combatants"):
        operations.plan(table.as_gm, "Ford", Newcomers([table.ranil.pk], copy_of=table.ambusher.pk, copies=3))
    assert (Encounter.objects.count(), table.campaign.characters.count()) == (0, 3)


def test_only_the_fallen_are_stripped_as_a_fight_ends(table, screen):
    with pytest.raises(Refused, match="Only the fallen"):
        end(table.as_gm, screen.encounter.pk, strip=[table.ranil.pk])
