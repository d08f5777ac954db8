import json

import pytest
from django.core.management import CommandError, call_command

from tests.fighters import attacker, average
from tests.program import run


@pytest.fixture
def files(tmp_path, monkeypatch):
    cast = {
        "hero": attacker("Hero", chance=61, damage="1d8"),
        "wolf": attacker("Wolf", chance=41, damage="1d4"),
        "mule": average("Mule"),
        "heron": average("Heron", "men-and-supermen"),
        "bad": {"name": "Nobody"},
    }
    for name, file in cast.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(file))
    monkeypatch.chdir(tmp_path)
    return sorted(tmp_path.iterdir())


def test_a_seed_gives_the_same_json_in_any_process_and_nothing_is_stored(tmp_path, files):
    asked = ["trial", "hero.json", "--against", "wolf.json", "wolf.json", "--runs", "200", "--json", "--seed"]
    first, again, other = (run(tmp_path, *asked, seed).stdout for seed in "112")
    assert first == again != other and sorted(tmp_path.iterdir()) == files
    found = json.loads(first)
    assert found["runs"] == 200 and found["party_wins"] + found["foes_win"] + found["undecided"] == pytest.approx(1)
    assert [each["side"] for each in found["characters"]] == ["party", "foes", "foes"]
    assert found["characters"][0]["falls"] == found["foes_win"] > 0
    assert {"name", "dying", "injured"} <= found["characters"][0].keys() and found["median_rounds"] > 1


def test_the_text_gives_a_verdict_and_names_whoever_has_no_attack(files, capsys):
    call_command("trial", "hero.json", "--against", "mule.json", "--runs", "50", "--seed", "1")
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0].startswith("Easy: the party wins 100% of the time (± 6)")
    assert "Hero 0% 0% 0%" in lines and any(line.startswith("Mule 100%") and "has no attack" in line for line in lines)


@pytest.mark.parametrize(
    ("asked", "error"),
    [
        ("hero.json", "--against"),
        ("hero.json --against gone.json", "gone.json: No such file"),
        ("hero.json --against bad.json", "bad.json: "),
        ("hero.json --against heron.json", "Hero has energion, and Heron has men-and-supermen"),
        ("hero.json --against wolf.json --runs 0", "--runs must be from 1 to 100,000"),
        ("hero.json --against" + " wolf.json" * 60, "at most 60 fighters"),
    ],
    ids=range(6),
)
def test_what_cannot_be_tried_is_refused_with_its_cause(files, asked, error):
    with pytest.raises(CommandError, match=error):
        call_command("trial", *asked.split())
