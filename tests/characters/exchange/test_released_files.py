"""The files that each release wrote of the example campaign must open whole."""

import csv
import json
from collections import Counter

import pytest

from tests.characters.exchange import libraries
from tests.characters.exchange.games import bring_in, campaign_of, export_campaign, import_campaign
from tests.program import DATA
from tests.table import Person, url


def released(ending):
    files = sorted((DATA / "releases").glob(f"*-{ending}"))
    assert files
    return pytest.mark.parametrize("file", files, ids=lambda file: file.name)


@pytest.fixture
def gm(db):
    return Person("Gwen")


def with_its_rules(gm, file):
    """An empty campaign with the house stats and the calendar of that release's."""
    version = file.name.partition("-")[0]
    head = json.loads(file.with_name(f"{version}-campaign.jsonl").read_bytes().splitlines()[0])
    return campaign_of(gm, **{name: head[name] for name in ("house_settings", "calendar_settings", "clock")})


def holds(whole, part):
    """A later release may add keys, and nothing else."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@released("campaign.jsonl")
def test_a_campaign_comes_out_again_with_every_line(gm, file):
    def kinds(content):
        return Counter(json.loads(line)["is"] for line in content.splitlines())

    campaign, _ = import_campaign(gm, file.read_bytes())
    missing = kinds(file.read_bytes()) - kinds(export_campaign(gm, campaign))
    assert missing.keys() <= {"person"}


@released("library.json")
def test_a_library_comes_out_again_with_every_entry(gm, file):
    written = json.loads(file.read_bytes())
    campaign = campaign_of(gm)
    libraries.bring_in(gm, campaign, written)
    again = gm.get(url("export_library", campaign)).json()
    for kind in ("skills", "items", "powers", "effects", "kits", "creatures"):
        assert written[kind]
        assert [each["name"] for each in again[kind]] == [each["name"] for each in written[kind]]
    assert holds(again["powers"], written["powers"])


@released("character.json")
def test_a_character_comes_out_again_as_written(gm, file):
    written = json.loads(file.read_bytes())
    [character] = bring_in(gm, with_its_rules(gm, file), file.read_bytes())
    again = gm.get(url("export_character", character)).json()
    for key in ("name", "stats", "house_rules", "skills", "powers", "counters", "background"):
        assert written[key]
        assert holds(again[key], written[key]), key
    assert [each["name"] for each in again["items"]] == [each["name"] for each in written["items"]]
    assert len(again["history"]) >= len(written["history"]) > 0


@released("roster.csv")
def test_a_roster_comes_out_again_with_every_cell(gm, file):
    def rows(content):
        return list(csv.DictReader(content.decode("utf-8-sig").splitlines(keepends=True)))

    campaign = with_its_rules(gm, file)
    bring_in(gm, campaign, file.read_bytes(), file.name)
    assert holds(rows(gm.get(url("export_roster", campaign)).content), rows(file.read_bytes()))
