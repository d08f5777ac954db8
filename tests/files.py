"""The sample character files."""

import json

from tests.program import DATA

CASES = [json.loads(line) for line in (DATA / "worked-cases.jsonl").read_text().splitlines()]
RANIL = {**json.loads((DATA / "ranil.json").read_text()), "ruleset": "energion"}
HERON = json.loads((DATA / "night-heron.json").read_text())
