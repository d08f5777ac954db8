"""“Adding a ruleset” in docs/architecture.md is all that it takes."""

import ast
import re
import subprocess
import sys

import pytest

from characters.models.ledger import WOUND_RULES
from characters.sheet.systems import SYSTEMS
from rules.rulesets import RULESETS
from tests.program import ROOT

REGISTRY = ROOT / "characters" / "sheet" / "systems.py"
KEYS = {*RULESETS, *SYSTEMS, *WOUND_RULES}
GAMES = ("rules.energion", "rules.supermen", "rules.body")
# Actions are typed requests, which any wound rules may take up.
SHARED = ("rules.body.actions",)


def names_of_games_in(source):
    """Keys that are written out, and tests for a class of one game."""
    tree = ast.parse(source)
    of_a_game = {
        alias.asname or alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if (name := f"{node.module}.{alias.name}").startswith(GAMES) and not name.startswith(SHARED)
    }
    for node in ast.walk(tree):
        # "object" is a word of JSON Schema too, so it counts only in a comparison.
        if isinstance(node, ast.Constant) and node.value in KEYS - {"object"}:
            yield node.value
        if isinstance(node, ast.Compare) and "'object'" in map(ast.unparse, node.comparators):
            yield "object"
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "isinstance":
            classes = {each.id for each in ast.walk(node.args[1]) if isinstance(each, ast.Name)}
            # A species' night vision is a value to show, and tells no game from another.
            yield from classes & of_a_game - {"NightVision"}


@pytest.mark.parametrize(
    "source",
    [
        'if game == "energion": pass',
        'FORMS = {"men-and-supermen": 1}',
        'ruleset.characters != "object"',
        "from rules.energion.wounds import Profile as OnePool\nisinstance(profile, OnePool)",
        "from rules.body import state as body\nisinstance(state, body.Health)",
    ],
)
def test_the_search_finds_a_game_that_is_named(source):
    assert list(names_of_games_in(source))


def test_only_the_rules_and_the_registry_name_a_game():
    files = [each for app in ("campaign", "characters") for each in (ROOT / app).rglob("*.py")]
    files = [each for each in files if each != REGISTRY and "migrations" not in each.parts]
    assert {str(each): found for each in files if (found := list(names_of_games_in(each.read_text("utf-8"))))} == {}


def test_no_template_names_a_game():
    key = "|".join(map(re.escape, KEYS))
    named = re.compile(rf"""\{{%[^%]*(["']({key})["']|/({key})\.html)""")
    assert [each.name for each in (ROOT / "templates").rglob("*.html") if named.search(each.read_text("utf-8"))] == []


def test_a_tiny_ruleset_works_throughout_the_site():
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider"]
    command += ["--ds=tests.rules.scuffle.settings", "tests/rules/scuffle/played.py"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stdout + run.stderr
