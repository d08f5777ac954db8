"""The HTML of what lies beside the sheets: the party's summary and the wound reference."""

from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string

from campaign.models import Campaign
from characters.models import Character
from characters.sheet import sheet_with_secrets
from rules.reference.tables import TABLES

# The figures that a GM looks up in a fight, each with a heading that fits a narrow column.
AT_A_GLANCE = {
    "base_perception": "Perception",
    "reaction_time_adjustment": "Reaction",
    "move": "Move",
    "avoid_area": "Area",
    "avoid_point": "Point",
    "avoid_necromantic": "Necro.",
    "avoid_domination": "Domin.",
    "avoid_deception": "Decep.",
    "constitution": "Con.",
    "willpower": "Will",
    "resist_death": "Resist",
}


def summary_html(campaign: Campaign, party: Sequence[Character], paper: str) -> str:
    lines = [at_a_glance(character) for character in party]
    return render_to_string("characters/paper/summary.html", {"campaign": campaign, "paper": paper, "lines": lines})


def reference_html(campaign: Campaign, paper: str) -> str:
    context = {
        "campaign": campaign,
        "paper": paper,
        "house": campaign.house,
        "tables": TABLES,
    }
    return render_to_string(f"characters/paper/reference/{campaign.ruleset.wounds.key}.html", context)


def at_a_glance(character: Character) -> dict[str, Any]:
    sheet = sheet_with_secrets(character)
    return {
        "character": character,
        "sheet": sheet,
        "figures": [(heading, sheet.figures[key]) for key, heading in AT_A_GLANCE.items() if key in sheet.figures],
        "armour": sheet.protection(),
        "wounds": sorted(sheet.health.wounds, key=lambda wound: (-wound.deadly, -wound.injury, -wound.left)),
    }
