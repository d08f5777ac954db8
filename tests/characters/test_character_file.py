import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.program import DATA

CASES = [json.loads(line) for line in (DATA / "worked-cases.jsonl").read_text().splitlines()]
RANIL = {**json.loads((DATA / "ranil.json").read_text()), "ruleset": "energion"}


@pytest.fixture
def sheet(tmp_path):
    def sheet(content, *options):
        path, printed = tmp_path / "hero.json", StringIO()
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        call_command("sheet", path, *options, stdout=printed)
        return json.loads(printed.getvalue()) if "--json" in options else printed.getvalue()

    return sheet


@pytest.mark.parametrize(
    "case", [case for case in CASES if case["file"].get("ruleset") == "energion"], ids=lambda case: case["shows"]
)
def test_worked_case(sheet, case):
    result = sheet(case["file"], "--json")
    assert {key: result["figures"][key]["value"] for key in case["figures"]} == pytest.approx(case["figures"], abs=1e-6)
    assert result["health"] == case["health"]
    for figure in result["figures"].values():
        assert sum(term["value"] for term in figure["terms"]) == pytest.approx(figure["value"])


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
        ({"format": 2, "wings": 1}, "format: 2 is later than format 1"),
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
