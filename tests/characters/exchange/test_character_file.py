import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.files import CASES, HERON, RANIL

BODY = {"ruleset": "energion+body-eclectic"}
# 16 of it is VP, so the Body loses 22 of its 17. These dice spare him an Injury and a knockout.
SPEAR = {"do": "hit", "damage": 38, "type": "penetrating", "dice": {"injury": [10, 10], "knockout_save": [1, 1]}}


@pytest.fixture
def sheet(tmp_path):
    def sheet(content, *options):
        path, printed = tmp_path / "hero.json", StringIO()
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        call_command("sheet", path, *options, stdout=printed)
        return json.loads(printed.getvalue()) if "--json" in options else printed.getvalue()

    return sheet


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["shows"])
def test_worked_case(sheet, case):
    result = sheet(case["file"], "--json")
    assert {key: result["figures"][key]["value"] for key in case["figures"]} == pytest.approx(case["figures"], abs=1e-6)
    assert result["health"] == case["health"]
    for figure in result["figures"].values():
        assert sum(term["value"] for term in figure["terms"]) == pytest.approx(figure["value"])


def test_a_file_labels_its_containers_with_any_word(sheet):
    rope = {"name": "Rope", "weight": 3, "inside": "my pack"}
    pack = {"name": "Pack", "weight": 2, "key": "my pack"}
    text = sheet({**RANIL, "items": [rope, pack]})
    assert text.index("\n  Pack") < text.index("\n    Rope")
    for carried, weight in ((True, 5), (False, 0)):
        figures = sheet({**RANIL, "items": [rope, {**pack, "carried": carried}]}, "--json")["figures"]
        assert figures["weight_carried"]["value"] == weight
    for items, reason in (
        ([rope], "The container of Rope is not among"),
        ([pack, pack], "same key"),
        ([{**rope, "key": "rope"}, {**pack, "inside": "rope"}], "inside itself"),
    ):
        with pytest.raises(CommandError, match=reason):
            sheet({**RANIL, "items": items})


def test_events_happen_in_order_on_one_clock(sheet):
    events = [{"do": "hit", "damage": 20}, {"do": "heal", "points": 5}, {"do": "pass", "days": 3, "hours": 24}]
    result = sheet({**RANIL, "events": events}, "--json")
    assert (result["clock"], result["health"]["damage_taken"]) == (345_600, 10)


def test_house_rules_and_a_species_profile_are_read(sheet):
    troll = {"name": "Troll", "averages": RANIL["stats"], "amphibian": True}
    events = [{"do": "hit", "damage": 20}, {"do": "pass", "days": 8}]
    result = sheet(
        {**RANIL, "species": troll, "house_rules": {"energion_points_a_day": 0.5}, "events": events}, "--json"
    )
    assert (result["figures"]["dive_time"]["value"], result["health"]["damage_taken"]) == (60, 15)


def test_the_aging_table_follows_the_clock(sheet):
    bands = [{"from_age": 31, "name": "stiff", "st": -25}, {"from_age": 0, "name": "young"}]
    file = {**RANIL, "age": 30, "house_rules": {"aging": True, "aging_table": bands}}
    lifts = [
        sheet({**file, "events": [{"do": "pass", "days": days}]}, "--json")["figures"]["lift"]["value"]
        for days in (364, 365)
    ]
    assert lifts == [120, 70]


def test_a_resize_overrides_body_dp_for_later_events(sheet):
    events = [
        {"do": "hit", "damage": 5, "past_vp": True},
        {"do": "resize", "body_dp": 34},
        {"do": "hit", "damage": 20, "past_vp": True, "dice": {"injury": [1, 1]}},
    ]
    result = sheet({**RANIL, **BODY, "events": events}, "--json")
    assert (result["figures"]["body_dp"]["value"], result["health"]["injuries"]) == (34, [])
    assert result["health"]["parts"]["body"]["bludgeoning"] == 30


@pytest.mark.parametrize(("special", "injured"), [(True, []), (False, [2])])
def test_one_who_is_not_special_risks_an_injury_on_every_loss(sheet, special, injured):
    dice = {"injury": [4, 4], "injury_percent": [50], "injury_save": [1, 1]}
    hit = {"do": "hit", "damage": 4, "past_vp": True, "penetration": 13, "dice": dice}
    result = sheet({**HERON, "special": special, "events": [hit]}, "--json")
    assert [each["points"] for each in result["health"]["injuries"]] == injured


def test_abilities_need_no_ruleset_and_the_common_keys_suit_them_all(sheet):
    common = {"skills": RANIL["skills"], "items": RANIL["items"], "overrides": {"VP": 3}, "special": False}
    common["house_rules"] = {"more_blood": True, "aging": True}
    text = sheet({**HERON, **common, "ruleset": None, "powers": "Flight"})
    assert all(each in text for each in ("(Men & Supermen)", "Newoen 17", "VP: 3 of 3", "Powers: Flight"))
    assert "Damage Points: 33 of 33" in sheet({**RANIL, **common})


def test_the_text_tells_the_whole_health(sheet):
    dice = {"injury": [1, 1], "injury_percent": [100], "permanent_percent": [50], "injury_save": [1, 1]}
    events = [
        {"do": "hit", "damage": 30, "part": "Left Arm", "penetration": 9, "dice": dice},
        {"do": "disability", "part": "left_arm", "name": "Stiff elbow"},
        {"do": "cure", "points": 2, "disability": "stiff elbow"},
        {**SPEAR, "damage": 22, "cause": "Spear"},
        {"do": "exert", "ep": 4, "returns": "hour"},
    ]
    text = " ".join(sheet({**RANIL, **BODY, "events": events}).split())
    for expected in (
        "Health: bleeding Body DP: −5 of 17 VP: 0 of 16 EP: 39 of 43 EP lost: 0 round, 4 hour, 0 held",
        "Disability: Stiff elbow, 6 points",
        "Body −5 of 17 lost 3 bludgeoning and 19 penetrating; bleeds every 1 minute",
        "14 points (7 Injury) left of 14",
        # At Constitution 12 a penetrating point takes 20 hours, and half that under care.
        "Spear: 22 points left of 22 Heals in 15 days, 20 hours without care; in 7 days, 22 hours with it",
        "Left alone, the chance of dying is",
        "suppose that the bleeding is bound",
    ):
        assert expected in text


def test_a_seed_gives_the_same_dice_and_the_save_may_be_on_d100(sheet):
    file = {**RANIL, **BODY, "house_rules": {"injury_save_on_d100": True}}
    file["events"] = [{**SPEAR, "dice": {"injury_save": [77]}}, {"do": "pass", "minutes": 10}]
    assert sheet(file, "--seed=1") == sheet(file, "--seed=1") != sheet(file, "--seed=2")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_gives_the_same_sheet(sheet, encoding):
    assert sheet(json.dumps(RANIL, indent=2).replace("\n", "\r\n").encode(encoding)) == sheet(RANIL)


def test_a_file_as_people_type_it_gives_the_same_sheet(sheet):
    typed = {
        **RANIL,
        "species": " hUMAN",
        "notes": None,
        "stats": {stat.lower(): str(value) for stat, value in reversed(RANIL["stats"].items())},
        "skills": [
            {**skill, "kind": skill["kind"].upper(), "level": float(skill["level"])} for skill in RANIL["skills"]
        ],
        "items": [{**item, "weight": str(item["weight"]).replace(".", ",")} for item in RANIL["items"]],
    }
    assert sheet(typed) == sheet(RANIL)


def test_a_name_cannot_command_the_terminal(sheet):
    assert "\x1b" not in sheet({**RANIL, "name": "\x1b[2JRanil"})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3, "wings": 1}, "format: 3 is later than format 2"),
        ({"skils": []}, "unknown key 'skils' (did you mean skills?)"),
        ({"name": " "}, "name: a name of 1 to 120 characters"),
        ({"name": "\ud800"}, "name: text may not hold"),
        ({"ruleset": "chess"}, "ruleset: 'chess' is not one of energion"),
        ({"species": "Elf"}, "species: 'Elf' is not one of Human, Gerdlu"),
        ({"species": {"name": "Elf"}}, "species.averages: this is missing"),
        ({"stats": {"ST": 100}}, "stats.AG: this is missing"),
        ({"stats": {**RANIL["stats"], "IQ": 201}}, "stats.IQ: IQ runs from 1 to 200"),
        ({"stats": {**RANIL["stats"], "IQ": True}}, "stats.IQ: True is not a whole number"),
        ({"stats": {**RANIL["stats"], "st": 90}}, "stats: ST is given twice"),
        (
            {"skills": [{"name": "Axe", "kind": "combat", "level": 41}]},
            "skills[0].level: 41 is not a whole number from 0 to 40",
        ),
        ({"items": [{"name": "Axe", "weight": "1,500"}]}, "items[0].weight: Does 1,500 mean"),
        ({"items": [{"name": "Axe", "weight": float("nan")}]}, "items[0].weight: nan is not a number"),
        ({"items": [{"name": "Axe", "weight": 1}] * 501}, "items: the limit is 500"),
        ({"house_rules": {"rolled_pool": -1}}, "house_rules.rolled_pool: -1 is not a whole number from 0 to 800"),
        ({"events": [{"do": "dance"}]}, "events[0]: do: 'dance' is not one of hit, heal"),
        (
            {"events": [{"do": "hit", "damage": 1_000_001}]},
            "events[0].damage: 1000001 is not a whole number from 0 to 1000000",
        ),
        ({"events": [{"do": "hit", "damage": 1, "part": "tail"}]}, "events[0].part: 'tail' is not one of body, head"),
        ({"events": [{"do": "pass", "days": 365_251}]}, "events[0]: the limit is 1000 years"),
        ({"events": [{"do": "pass"}]}, "events[0]: a pass needs one of seconds"),
        ({"events": [{"do": "exert", "ep": 1}]}, "events[0].do: the ruleset energion has no exert; its events are hit"),
        ({"ruleset": "men-and-supermen"}, "stats: the ruleset men-and-supermen has no use for this"),
        ({"powers": [{"name": "Hex", "cost": "Lukc"}]}, "powers[0].cost: At character 1: nothing is called"),
        ({"stats": None}, "stats: this is missing"),
        ({"overrides": {"body_dp": 0}}, "overrides.body_dp: 0 is not a whole number from 1"),
        ({"house_rules": {"aging_table": [{"from_age": 5, "name": "a"}] * 2}}, "aging_table: two bands start at 5"),
        ({**BODY, "events": [{**SPEAR, "dice": {"injry": [1]}}]}, "events[0].dice: 'injry' is not one of injury,"),
        ({**BODY, "events": [{"do": "bind", "dice": {"bleeding": [11]}}]}, "dice.bleeding: a d10 has no face 11"),
        ({**BODY, "events": [{"do": "bind", "dice": {"first_aid": [0]}}]}, "a d100 has no face 0; 1 to 100"),
        ({**BODY, "events": [{"do": "cure", "points": 1}]}, "events[0]: A cure needs either a part or a disability"),
        (b"", "line 1, column 1: this is not JSON"),
        (b"[]", "an object in braces is needed"),
        (b'{"name": "A", "name": "B"}', "'name' is given twice"),
        (b'{"name": "Zo\xeb"}', "not UTF-8"),
        (b'{"name": "A", "stats": {"ST": 1e999999999}}', "stats.ST: 1E+999999999 is not"),
        (b"[" * 100_000, "too deep"),
        (b" " * 20_000_001, "20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line_with_the_file_the_field_and_what_is_allowed(sheet, change, message):
    with pytest.raises(CommandError) as refusal:
        sheet(change if isinstance(change, bytes) else {**RANIL, **change})
    said = str(refusal.value)
    assert "hero.json: " in said and message in said and "\n" not in said
