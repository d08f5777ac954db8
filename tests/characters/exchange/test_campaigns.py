import json
import re
from io import BytesIO

import pytest
from django.apps import apps
from django.db.models import Q
from django.test import Client
from django.urls import reverse

from campaign.access import Viewer
from campaign.models import Campaign, Role
from characters.encounters import operations as encounters
from characters.exchange.campaign.tables import HEAD, LEFT_OUT, MADE_AFRESH, TABLES
from characters.exchange.campaign.writing import write_campaign
from characters.models import Character, Injury
from characters.portraits.devices.arms import lots_of
from characters.roster import actions
from rules import limits
from rules.actions import Hit
from rules.calendar import DAY
from rules.health import Refused
from rules.rulesets import RULESETS
from tests.characters.exchange.games import bring_in, export, export_campaign, import_campaign, looks, random_game
from tests.characters.scene import SECRETS, leaks
from tests.reading import text_of
from tests.table import Person, Table, at_once, undo, url

AN_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def everything(campaign):
    """Every column that is not said to be left out, with each id replaced by the order in which it turns up."""
    found = []
    for table in (HEAD, *TABLES):
        fields = table.model._meta.concrete_fields
        skipped = {"by", "picture", "house_settings", *table.left_out} - {"health"}
        skipped |= {"id"} if "id" not in table.line.model_fields else set()
        order = ("name", "character__name") if table.name in ("counter", "effect") else table.order
        order = (*order, "ends_at") if table.name == "effect" else order
        order = ("name",) if table.name in ("species", "group", "character", "encounter") else order
        order = ("kind", "name") if table.name == "library_entry" else order
        order = ("character__name",) if table.name == "portrait" else order
        rows = table.model.objects.filter(
            Q(*((path, campaign.pk) for path in table.paths), _connector=Q.OR), table.only
        )
        found += rows.order_by(*order).values(*(field.name for field in fields if field.name not in skipped))
    injuries = Injury.objects.filter(character__campaign=campaign).order_by("character__name", "number")
    places = {}
    lines = (json.dumps(row, default=str, sort_keys=True) for row in (*found, *injuries.values()))
    return [AN_ID.sub(lambda id: f"#{places.setdefault(id[0], len(places))}", line) for line in lines]


def test_every_model_and_column_is_carried_or_left_out_on_purpose():
    ours = {model for app in ("campaign", "characters") for model in apps.get_app_config(app).get_models(True)}
    assert ours == {table.model for table in (HEAD, *TABLES)} | LEFT_OUT.keys()
    for table in (HEAD, *TABLES):
        columns = {field.name for field in table.model._meta.concrete_fields}
        assert columns - {*table.line.model_fields, *MADE_AFRESH} == set(table.left_out) - {*table.line.model_fields}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_export_then_import_changes_nothing_and_every_undo_does_the_same(db, ruleset, seed):
    gm, new_gm = Person("Gwen"), Person("Nia")
    campaign = random_game(gm, ruleset, seed)
    copy, page = import_campaign(new_gm, export_campaign(gm, campaign))
    assert copy, text_of(page)
    assert (copy.house, everything(copy)) == (campaign.house, everything(campaign))
    for each, its_copy in zip(*(game.characters.filter(is_object=False) for game in (campaign, copy)), strict=True):
        assert looks(its_copy.portrait.picture) == pytest.approx(looks(each.portrait.picture), abs=3)

    def unwound(game):
        for step in game.steps.standing():
            undo(step)
            people = game.characters.values_list("health", "overrides", "counters__value", "injuries__left")
            yield game.clock, list(people.order_by("name", "injuries__number")), game.encounters.get().round

    assert list(unwound(copy)) == list(unwound(campaign))


def test_players_come_back_to_a_history_with_its_authors_and_its_secrets(scene):
    bring_in(scene.gm, scene.campaign, export(scene.gm, scene.ambusher))
    undone = scene.record(scene.miri, Hit(1))
    undo(undone)
    note = scene.campaign.notes.create(by_name="Gwen", clock=0, text="The Ridge gang", audience="chosen")
    note.readers.add(scene.other.member)
    copy, page = import_campaign(scene.outsider, export_campaign(scene.gm, scene.campaign))
    assert "Invite these people again: Olu (Miri); Pat (Lt. Ranil)." in page and "for chosen players" in page
    assert list(copy.members.values_list("user", "role")) == [(scene.outsider.user.pk, "gm")]
    with pytest.raises(Refused, match="undone already"):
        undo(copy.steps.get(number=undone.number))

    ranil = copy.characters.get(name="Lt. Ranil")
    actions.hand_over(ranil, copy.members.create(user=scene.player.user, role=Role.PLAYER), scene.outsider.user)
    pages = [url(name, copy) for name in ("roster", "rolls", "species", "journal", "encounters", "library")]
    pages += [url(name, ranil) for name in ("sheet", "changes", "health_history", "export_character")]
    assert not leaks(" ".join(map(scene.player.read, pages)))
    pages.append(url("sheet", copy.characters.filter(name=scene.ambusher.name).first()))
    assert leaks(" ".join(map(scene.outsider.read, pages))) == list(SECRETS)
    assert "· Gwen" in text_of(scene.player.read(url("health_history", ranil)))


def test_play_goes_on_during_an_export_and_the_file_is_of_one_moment(transactional_db):
    table = Table("energion")

    class Interrupted(BytesIO):
        def write(self, line):
            if not self.tell():
                at_once(lambda: table.record(table.ranil, Hit(5)))
            return super().write(line)

    write_campaign(Viewer(table.gm.member), file := Interrupted())
    copy, _ = import_campaign(table.gm, file.getvalue())
    assert (table.campaign.steps.count(), copy.steps.count()) == (1, 0)


def edited(kind, place=0, **keys):
    def edit(lines):
        [line for line in lines if line["is"] == kind][place].update(keys)
        return lines

    return edit


ELSEWHERE = "00000000-0000-0000-0000-000000000000"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda lines: lines[:-1], "the file was cut short"),
        (lambda lines: lines * 2, "nothing may follow the end"),
        (lambda lines: lines[1:], "this is not a campaign file"),
        (edited("campaign", format=3), "format: 3 is later than format 2"),
        (edited("campaign", clock=DAY + 1), "step 2: clock_after is 86400, but the clock goes on from 86401"),
        (edited("skill", character=ELSEWHERE), "character: no earlier line has the id"),
        (edited("skill", **{"is": "spell"}), "is: 'spell' is not one of"),
        (edited("species", name="Twin", playable=3), "playable: true or false is needed"),
        (edited("character", stats={"ST": 100}), "stats: this needs ST, AG"),
        (edited("character", species=None), "species: an Energion character has one"),
        (edited("entry", edits=[{"what": "campaign_id", "before": ELSEWHERE}]), "edits[0]: what: this is not one of"),
        (edited("entry", edits=[{"what": "overrides.body_dp", "before": 0}]), "0 is not a whole number from 1"),
        (edited("entry", state={"vp_lost": -1}), "state.vp_lost: -1 is not"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_line_and_leaves_nothing_behind(body_table, edit, message):
    body_table.record(body_table.ranil, Hit(20))
    body_table.pass_time(DAY)
    lines = [json.loads(line) for line in export_campaign(body_table.gm, body_table.campaign).splitlines()]
    _, page = import_campaign(body_table.gm, "\n".join(map(json.dumps, edit(lines))).encode())
    assert message in text_of(page)
    assert (Campaign.objects.count(), Character.objects.count()) == (1, 3)


def test_only_a_campaign_from_someone_logged_in_may_be_a_large_request(table):
    def status(client, path, length):
        return client.generic("POST", path, CONTENT_LENGTH=str(length)).status_code

    here, large = reverse("import_campaign"), 2 * limits.FILE_BYTES
    assert status(table.gm, here, large) == 200
    assert status(table.gm, here, 2 * limits.CAMPAIGN_BYTES) == 413
    assert status(table.gm, table.url("exchange"), large) == status(Client(), here, large) == 413


def test_two_species_whose_names_differ_only_in_case_both_arrive(body_table):
    lines = [json.loads(line) for line in export_campaign(body_table.gm, body_table.campaign).splitlines()]
    lines = edited("species", 1, name="Élan")(edited("species", name="élan")(lines))
    copy, _ = import_campaign(body_table.gm, "\n".join(map(json.dumps, lines)).encode())
    assert {"élan", "Élan (2)"} <= set(copy.species.values_list("name", flat=True))


def test_coats_of_arms_stay_the_same_through_two_imports(table):
    def arms(campaign):
        return {each.name: lots_of(each.pk) for each in campaign.characters.all()}

    copy, _ = import_campaign(table.gm, export_campaign(table.gm, table.campaign))
    its_copy, _ = import_campaign(table.gm, export_campaign(table.gm, copy))
    assert arms(its_copy) == arms(copy) == arms(table.campaign) and len(set(arms(copy).values())) == 3


def test_the_export_page_says_that_proposals_stay_behind(table):
    assert "waiting proposals are not in it" in table.gm.read(table.url("exchange"))


def test_a_turn_that_was_nobodys_is_taken_back_after_an_import(scene):
    scene.set(scene.fight, turn=None)
    encounters.next_turn(scene.as_gm, scene.fight.pk, scene.fight.position)
    copy, _ = import_campaign(scene.gm, export_campaign(scene.gm, scene.campaign))
    assert copy.encounters.get(stage="running").turn
    undo(copy.steps.first())
    assert copy.encounters.get(stage="running").turn is None
