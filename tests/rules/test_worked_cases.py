import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from pydantic import TypeAdapter

from rules.body.actions import Resize
from rules.body.profile import Overrides
from rules.calendar import UNITS
from rules.dice import Dice
from rules.energion import character as energion
from rules.energion.species import BOOK_SPECIES
from rules.house import HouseRules
from rules.rulesets import DEFAULT_RULESET, RULESETS
from rules.supermen import character as supermen

LINES = (Path(__file__).parents[1] / "data" / "worked-cases.jsonl").read_text().splitlines()
CASES = [json.loads(line, parse_float=Fraction) for line in LINES]


def read_character(file):
    overrides = Overrides(**file.get("overrides", {}))
    if "abilities" in file:
        return supermen.Character(supermen.Abilities(**file["abilities"]), overrides=overrides)
    return energion.Character(
        file["stats"],
        next(species for species in BOOK_SPECIES if species.name == file.get("species", "Human")),
        tuple(energion.Skill(**skill) for skill in file.get("skills", ())),
        tuple(energion.Item(**item) for item in file.get("items", ())),
        overrides=overrides,
        **{key: file[key] for key in ("appearance", "leadership", "attractiveness") if key in file},
    )


def play(ruleset, character, house, events):
    rules, clock = ruleset.wounds, 0
    state, actions = rules.state_type(), {action.do: action for action in rules.actions}
    for event in events:
        profile, dice = ruleset.profile(character, house), Dice(Random(0), event.get("dice"))
        if event["do"] == "pass":
            seconds = sum(length * event.get(unit, 0) for unit, length in UNITS.items())
            state, clock = rules.pass_time(profile, state, clock, seconds, dice).state, clock + seconds
            continue
        action = TypeAdapter(actions[event["do"]]).validate_python(event)
        state = rules.act(profile, state, action, clock, dice).state
        if isinstance(action, Resize):
            character = replace(character, overrides=replace(character.overrides, body_dp=action.body_dp))
    return character, state


@pytest.mark.parametrize("case", CASES, ids=[case["shows"] for case in CASES])
def test_a_worked_case_gives_its_figures_and_health(case):
    file, house = case["file"], HouseRules()
    ruleset = RULESETS[file.get("ruleset", DEFAULT_RULESET.key)]
    character, state = play(ruleset, read_character(file), house, file["events"])
    profile = ruleset.profile(character, house)
    figures = {each.key: each.value for section in ruleset.sections(character, house) for each in section.figures}
    conditions = sorted([*ruleset.wounds.conditions(profile, state), *ruleset.burdens(character, house)])
    assert {key: round(figures[key], 6) for key in case["figures"]} == case["figures"]
    assert {"conditions": conditions, **ruleset.wounds.report(profile, state)} == case["health"]
