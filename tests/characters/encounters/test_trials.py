"""The panel of trial runs, and its job."""

from uuid import uuid4

import pytest

from campaign.models import Job
from campaign.site.jobs import runner
from characters.encounters import operations as fight
from characters.encounters.planning import operations as planning
from characters.encounters.trials import jobs
from rules.actions import Hit
from tests.fighters import attacker, average, planned
from tests.jobs import finish_jobs
from tests.reading import parse, text_of
from tests.stored import cells, changed
from tests.table import HTMX, Table, seeded_dice


@pytest.fixture
def table(db):
    return Table("energion")


class Panel:
    """Hero fells anyone with one blow, and Brute needs two."""

    def __init__(self, table):
        self.table = table
        party = [attacker("Hero", damage="10")]
        self.encounter = planned(table.as_gm, party, [attacker("Brute <b>", damage="5"), average("Mule")])
        self.cast = {each.character.name: each.character for each in self.encounter.combatants.all()}
        self.url = table.url("trial", self.encounter.pk)

    def press(self, **button):
        return text_of(self.table.gm.post(self.url, {"request_id": uuid4(), **button}, headers=HTMX).text)

    def play(self):
        self.press()
        finish_jobs()
        return self.text

    @property
    def text(self):
        return text_of(self.table.gm.read(self.url))

    @property
    def runs_again_by_itself(self):
        return parse(self.table.gm.read(self.url)).find(".//form[@hx-trigger='load, retry']") is not None


@pytest.fixture
def panel(table, monkeypatch):
    monkeypatch.setattr(jobs, "USUAL_RUNS", 40)
    return Panel(table)


def test_runs_change_nothing_but_their_job_and_tell_nobody(table, panel):
    before = cells()
    text = panel.play()
    assert {model for model, *_ in changed(before, cells())} <= {"Job", "Receipt"}
    assert "the party wins" in text and "Done: 40 runs" in text and "No attack: Mule." in text
    assert "Brute <b> " in text and "Injury" not in text
    assert table.player.get(panel.url).status_code == 404


def test_first_figures_come_early_and_stopping_keeps_them(panel, monkeypatch):
    seen = []

    def look_between_rounds(pauses):
        if not seen and Job.objects.get().parts_done == 3:
            seen.append(panel.text)
            panel.press(stop="")

    monkeypatch.setattr(jobs, "SECONDS_BETWEEN_REPORTS", 0)
    monkeypatch.setattr(jobs._Pauses, "let_requests_go_first", look_between_rounds)
    assert "Waiting for its turn" in panel.press()
    finish_jobs()
    assert "So far: 3 runs" in seen[0] and "Stop" in seen[0]
    assert "Stopped: 3 runs" in panel.text and "Play it" in panel.text


def test_a_plan_runs_again_only_when_something_in_it_has_changed(table, panel):
    panel.play()
    table.record(table.ranil, Hit(3))
    assert not panel.runs_again_by_itself
    table.record(panel.cast["Hero"], Hit(10))
    assert panel.runs_again_by_itself
    assert "Deadly: the party wins 0%" in panel.play() and not panel.runs_again_by_itself


def test_a_new_trial_takes_the_place_of_one_under_way(panel):
    panel.press()
    older = runner.take_next()
    panel.press()
    runner.run(older)
    assert Job.objects.get().parts_done == 0
    finish_jobs()
    assert "Done: 40 runs" in panel.text


def test_a_fight_is_tried_from_its_present_turn_and_wounds(table, panel):
    faces = {str(each.pk): {"reaction_time": [face]} for face, each in enumerate(panel.cast.values(), 1)}
    encounter = planning.start(table.as_gm, panel.encounter.pk, seeded_dice(faces))
    fight.remove_combatant(table.as_gm, encounter.pk, panel.cast["Mule"].pk)
    table.record(panel.cast["Hero"], Hit(5))
    assert "wins 100%" in panel.play()
    fight.next_turn(table.as_gm, encounter.pk, encounter.position)
    assert "has moved on" in panel.text and not panel.runs_again_by_itself
    assert "wins 0%" in panel.play()


def test_what_cannot_be_tried_is_refused_before_any_job_starts(table, panel):
    panel.encounter.combatants.filter(side="foes").delete()
    assert "someone on each side" in panel.press()
    panel.encounter.creatures.create(creature=table.ambusher, name="Horde", how_many=100)
    assert "at most 60 fighters, and this has 101" in panel.press()
    assert not Job.objects.exists()
