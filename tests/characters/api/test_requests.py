import json
from random import Random

import pytest

from characters.exchange.character.output import as_json
from characters.exchange.character.playing import play
from characters.exchange.format.reading import read
from characters.formulas.operations import add_house_figure
from characters.models import Roll
from tests.characters.api.bot import FILE, Bot, refusal
from tests.table import sheet_of

SPEAR = {"do": "Hit", "damage": 14, "type": "penetrating", "part": "left leg", "penetration": 1, "past_vp": True}
DICE = {"injury": [1, 1], "injury_percent": [60], "permanent_percent": [99], "deadly_percent": [1]}


def by_the_command(file):
    return json.loads(json.dumps(as_json(play(read(json.dumps(file).encode()), Random(0)).sheet)))


def test_events_with_their_dice_give_the_sheet_that_they_give_in_a_file(body_table):
    gm = Bot(body_table.gm)
    file = {
        **FILE,
        "ruleset": "energion+body-eclectic",
        "items": [{"name": "Axe", "weight": 2, "chance": 55.5, "damage": "2d6"}],
    }
    sheet = gm.do("characters", file)
    address = f"characters/{sheet['id']}"
    assert sheet == {"id": sheet["id"], **by_the_command(file)}
    events = [
        {**SPEAR, "dice": DICE},
        {"do": "exert", "ep": 3},
        {"do": "first_aid", "part": "left_leg", "chance": 50, "dice": {"first_aid": [99]}},
        {"do": "pass", "rounds": 2, "dice": {"bleeding": [1, 1]}},
        {"do": "bind"},
        {"do": "resize", "body_dp": 30},
    ]
    for done, event in enumerate(events, 1):
        reply = gm.do("clock" if event["do"] == "pass" else f"{address}/events", event)
        expected = {"id": sheet["id"], **by_the_command({**file, "events": events[:done]})}
        assert gm.read(address) == reply.get("sheet", expected) == expected
    assert gm.read("campaign")["clock"] == expected["clock"] > 0


def test_a_hit_is_corrected_struck_out_and_brought_back(table):
    gm = Bot(table.gm)
    hit = gm.do(f"characters/{table.miri.pk}/events", {"do": "hit", "damage": 5, "past_armour": True})
    assert hit["outcomes"][0]["character"] == {"id": str(table.miri.pk), "name": table.miri.name}
    assert gm.do(f"steps/{hit['step']}/correction", {"damage": 2})["sheet"]["health"]["damage_taken"] == 2
    struck = gm.do(f"steps/{hit['step']}/correction", {"strike": True})
    assert struck["sheet"]["health"]["damage_taken"] == 0
    gm.do(f"steps/{struck['step']}/undo")
    assert sheet_of(table.miri).state.damage_taken == 2
    assert refusal(gm.send(f"steps/{struck['step']}/undo")) == (422, "That has been undone already.")


def test_a_player_records_only_what_the_campaign_allows(table):
    player, address = Bot(table.player), f"characters/{table.ranil.pk}/events"
    assert refusal(player.send(address, {"do": "hit", "damage": 1})) == (
        403,
        "In this campaign only a GM records that.",
    )
    table.set(table.campaign, players_record_wounds=True)
    player.do(address, {"do": "hit", "damage": 1})
    assert player.send(address, {"do": "hit", "damage": 1, "past_armour": True}).status_code == 403


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"formula": "2d6 + 1", "dice": {"total_d6": [3, 4]}}, {"total": 8, "real_dice": True}),
        ({"dice": "1d1 + 1"}, {"total": 2}),
        ({"roll": "3d1"}, {"total": 3, "real_dice": False}),
        ({"chance": "ST / 5", "modifier": 3, "dice": {"chance": [29]}}, {"probability": 29, "succeeded": True}),
        ({"figure": "nerve", "modifier": -10}, {"title": "Nerve", "probability": 49}),
        ({"name": "avoid_area", "secret": True}, {"kind": "avoid", "secret": True}),
        ({"name": "Base perception", "difficulty": 3}, {"kind": "perceive"}),
    ],
)
def test_a_roll_is_asked_for_by_name_or_formula(table, body, expected):
    add_house_figure(table.as_gm, "Nerve", "WI / 2", roll=True)
    rolled = Bot(table.player).do(f"characters/{table.ranil.pk}/rolls", body)
    assert {key: rolled[key] for key in expected} == expected


def test_a_power_lands_at_once_for_a_gm_and_waits_for_a_player(table):
    table.ranil.powers.create(name="Bolt", chance="60", damage="1d4 + 2")
    address = f"characters/{table.ranil.pk}/rolls"
    bolt = {"name": "bolt", "targets": [str(table.miri.pk)], "dice": {"chance": [5], "damage_d4": [3]}}
    player = Bot(table.player)
    assert player.do(address, bolt)["state"] == "waits for the GM"
    assert player.send(address, {**bolt, "targets": [str(table.ambusher.pk)]}).status_code == 404
    rolled = Bot(table.gm).do(address, bolt)
    assert (rolled["state"], rolled["damage"], rolled["chance"]["shown"]) == ("applied", 5, "60")
    assert sheet_of(table.miri).state.damage_taken == 5


def test_a_player_sees_the_fight_without_the_hidden(scene):
    gm, ranil = Bot(scene.gm), {"id": str(scene.ranil.pk), "name": scene.ranil.name}
    assert gm.read("encounter")["turn"]["id"] == str(scene.ambusher.pk)
    seen = Bot(scene.other).read("encounter")
    assert [each["name"] for each in seen["order"]] == [ranil["name"]]
    assert gm.do("encounter/next-turn")["round"] == 2


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("events", "{", 400, "line 1, column 2: this is not JSON"),
        ("events", "", 422, "body: this is missing"),
        ("events", "[]", 422, "an event is an object"),
        ("events", {"do": "hit", "damage": -1}, 422, "damage: -1 is not a whole number from 0"),
        ("events", {"do": "hit", "damge": 1}, 422, "did you mean damage?"),
        ("events", {"do": "hit", "damage": 1, "dice": {"injury": [11]}}, 422, "dice.injury: a d10 has no face 11"),
        ("events", {"do": "pass", "days": 1}, 422, "send a pass to clock"),
        ("events", {"do": "exert", "ep": 1}, 422, "have no such action"),
        ("events", {"do": "hit", "cause": "x" * 100_000}, 413, "100 kB"),
        ("rolls", {}, 422, "give one of name, formula and chance"),
        ("rolls", {"name": "Juggling"}, 422, "no figure called “Juggling”"),
        ("rolls", {"formula": "2d6 + Luck"}, 422, "Luck"),
        ("rolls", {"formula": "2d6", "modifier": 1}, 422, "modifier: This kind of roll has no use"),
        ("rolls", {"formula": "2d6", "dice": {"total_d6": [7]}}, 422, "a d6 has no face 7"),
        ("rolls", {"formula": "2d6", "dice": {"d6": [1]}}, 422, "total_d6"),
        ("sheet.pdf", {}, 405, "only GET"),
        ("nothing", {}, 404, "nothing at this address"),
    ],
)
def test_a_refusal_names_its_cause(table, path, body, status, cause):
    given, detail = refusal(Bot(table.gm).send(f"characters/{table.ranil.pk}/{path}", body))
    assert given == status and cause in detail, detail
    assert not table.campaign.steps.exists() and not Roll.objects.exists()


def test_a_pass_of_no_time_is_refused_without_naming_a_key_of_the_clock_page(table):
    assert refusal(Bot(table.gm).send("clock", {"days": 0})) == (422, "No time would pass. Say how long.")


def test_a_file_that_does_not_fit_is_refused(table):
    gm = Bot(table.gm)
    assert refusal(gm.send("characters", {**FILE, "stats": {"ST": 1}}))[1].startswith("stats.AG: this is missing")
    status, detail = refusal(gm.send("characters", {**FILE, "events": [{"do": "hit", "damage": "x"}]}))
    assert status == 422 and detail.startswith("events[0].damage: ")


def test_characters_come_in_pages(table):
    gm = Bot(table.gm)
    whole = gm.read("characters")
    assert gm.read("characters", limit=1, offset=1) == {"items": whole["items"][1:2], "count": 3}
    readable = {each["name"]: each["readable"] for each in Bot(table.player).read("characters")["items"]}
    assert readable == {table.ranil.name: True, table.miri.name: False}
    assert refusal(gm.ask("characters", limit=0))[1].startswith("limit: ")


def test_a_sheet_is_read_as_it_was(table):
    gm, player, address = Bot(table.gm), Bot(table.player), f"characters/{table.ranil.pk}"
    gm.do("clock", {"hours": 1})
    before = player.read(address)
    gm.do("clock", {"hours": 1})
    gm.do(f"{address}/events", {"do": "hit", "damage": 30})
    assert player.read(address, at=3600) == before != player.read(address)
    assert "in the future" in refusal(player.ask(address, at=7201))[1]
    assert Bot(table.other).ask(address, at=3600).status_code == 404


def test_an_address_that_is_no_request_is_refused_in_json_too(table):
    gm = Bot(table.gm)
    assert [refusal(gm.send(path))[0] for path in ("", "openapi.json", "campaign/")] == [404, 405, 404]
