"""The starter libraries hold together, and their creatures are as dangerous as their notes say."""

import re
from random import Random

import pytest

from characters import example
from characters.encounters.trials.entrants import lineup_of
from characters.exchange.character.playing import play
from characters.exchange.format.reading import parsed
from characters.exchange.format.schema import CharacterFile
from characters.exchange.format.scores import BOOK
from characters.exchange.library.file import starter, starter_content
from characters.models.library import values_of
from rules.effects import OF_ONE_ROLL
from rules.formulas.parsing import parse
from rules.formulas.renaming import skills_in
from rules.rulesets import DEFAULT_RULESET, MEN_AND_SUPERMEN, RULESETS
from rules.trials.lineup import Entrant, Lineup, Side
from rules.trials.trial import Trial
from tests.characters.exchange.games import bring_in, twin_of
from tests.program import DATA
from tests.table import Person, url

HERO = parsed((DATA / "night-heron.json").read_bytes())
PLAIN = [
    *(
        {"name": name, "ruleset": ruleset, "species": name, "stats": dict(species.averages)}
        for name, species in BOOK.items()
        for ruleset in ("energion", "energion+body-eclectic")
    ),
    HERO,
]
# The least and the most that the party wins. They are a verdict's bounds, widened for so few runs.
WINS = {"easy": (0.8, 1), "even": (0.15, 0.85), "deadly": (0, 0.2)}


def library(ruleset):
    return parsed(starter_content(ruleset))


def sheet(keys):
    return play(CharacterFile.model_validate(keys), Random(0)).sheet


def entrant(keys, side):
    return Entrant(sheet(keys), side, {each["name"]: each.get("value", 0) for each in keys.get("counters", ())})


def from_kit(entries, kit):
    def copies(kind):
        by_name = {each["name"]: each for each in entries[kind]}
        return [by_name[line["name"]] | line for line in kit.get(kind, ())]

    return {kind: copies(kind) for kind in ("skills", "items", "powers")} | {"counters": kit["counters"]}


def party_wins(party, creature, how_many, ruleset, runs):
    foe = entrant(creature | {"ruleset": ruleset.key}, Side.FOES)
    foes = [Entrant(foe.sheet, foe.side, foe.counters) for _ in range(how_many)]
    trial = Trial(Lineup((*party, *foes)), Random(1))
    for _ in range(runs):
        trial.run_once()
    return trial.findings().party_wins


def party_for(ruleset):
    if ruleset is MEN_AND_SUPERMEN:
        return [entrant(HERO | from_kit(library(ruleset), kit), Side.PARTY) for kit in library(ruleset)["kits"]]
    ambush = example.load(Person("Gwen").user).encounters.get()
    return [each for each in lineup_of(ambush).entrants if each.side is Side.PARTY]


@pytest.mark.parametrize("plain", PLAIN, ids=lambda plain: f"{plain['name']}, {plain['ruleset']}")
def test_every_formula_works_out_for_a_plain_character(plain):
    entries = library(RULESETS[plain["ruleset"]])
    conditions = [each | {"effect_name": each["name"]} for each in entries["effects"]]
    rows = {"skills": entries["skills"], "items": entries["items"], "powers": entries["powers"] + conditions}
    whole = sheet(plain | rows)
    for row in (*whole.character.skills, *whole.character.items, *whole.powers):
        if roll := whole.roll_of(row):
            assert not roll.error, row.name
            assert 0 < (roll.chance or 1) < 90 and (not roll.damage or roll.most > 2), row.name
    for skill in entries["skills"]:
        assert whole.scope.figure(parse(skill["next_level_cost"]), "Cost", 1).value > 0


def test_a_longbow_follows_its_skill_and_has_a_floor():
    entries = library(DEFAULT_RULESET)
    [bow], [longbow] = (
        [each for each in entries[kind] if each["name"] in ("Bow", "Longbow")] for kind in ("skills", "items")
    )
    sheets = (sheet(PLAIN[0] | {"items": [longbow], "skills": skills}) for skills in ([], [bow | {"level": 4}]))
    assert [each.roll_of(each.character.items[0]).chance for each in sheets] == [15, 35 + 5 * 4]


@pytest.mark.parametrize("ruleset", [DEFAULT_RULESET, MEN_AND_SUPERMEN], ids=lambda each: each.key)
def test_whatever_is_named_is_there(ruleset):
    entries = library(ruleset)
    skills = {each["name"] for each in entries["skills"]}
    for row in (*entries["items"], *entries["powers"]):
        assert set(skills_in(row.get("chance", ""))) <= skills
        assert {found[2] for found in map(OF_ONE_ROLL.fullmatch, row.get("effect", ())) if found} <= skills
    for holder in (*(from_kit(entries, kit) for kit in entries["kits"]), *entries["creatures"]):
        rows = [row for kind in ("skills", "items", "powers", "counters") for row in holder.get(kind, ())]
        needed = {row["paid_with"] for row in rows if "paid_with" in row}
        needed |= {skill for row in rows for skill in skills_in(str(row.get("chance", "")))}
        assert needed <= {row["name"] for row in rows}


def test_no_kit_overloads_a_plain_human():
    entries = library(DEFAULT_RULESET)
    assert len(starter(DEFAULT_RULESET).kits) == 6
    for kit in entries["kits"]:
        assert sheet(PLAIN[0] | from_kit(entries, kit)).figures["percent_encumbered"].value < 25, kit["name"]


@pytest.mark.parametrize("ruleset", [DEFAULT_RULESET, MEN_AND_SUPERMEN], ids=lambda each: each.key)
def test_each_creature_is_the_match_that_its_notes_say(db, ruleset):
    party = party_for(ruleset)
    verdicts = set()
    for creature in library(ruleset)["creatures"]:
        claims = re.findall(r"(\d+) (?:is|are) (easy|even|deadly)", creature["gm_notes"])
        assert claims, creature["name"]
        for how_many, verdict in claims:
            least, most = WINS[verdict]
            wins = party_wins(party, creature, int(how_many), ruleset, runs=50 if verdict == "even" else 10)
            assert least <= wins <= most, (creature["name"], how_many)
            verdicts.add(verdict)
    assert verdicts == WINS.keys()


def test_the_examples_ambush_could_go_either_way_and_its_foes_are_not_on_the_roster(db):
    campaign = example.load(Person("Gwen").user)
    trial = Trial(lineup_of(campaign.encounters.get()), Random(1))
    for _ in range(60):
        trial.run_once()
    assert 0.25 < trial.findings().party_wins < 0.95
    assert campaign.characters.count() == 7


def test_the_examples_roster_keeps_every_use_and_price_as_a_spreadsheet(db):
    campaign = example.load((gm := Person("Gwen")).user)
    arrived = bring_in(gm, twin_of(campaign, gm), gm.get(url("export_roster", campaign)).content, "roster.csv")

    def rows(characters):
        every = (row for each in characters for row in (*each.skill_rows, *each.item_rows, *each.power_rows))
        return [values_of(row) | {"inside": bool(getattr(row, "inside", ""))} for row in every]

    assert rows(arrived) == rows(campaign.characters.all())
    assert {"Bless", "Longbow"} < {row["name"] for row in rows(arrived) if row.get("paid_with")}
