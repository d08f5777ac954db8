"""The HTML of what lies beside the sheets: the party's summary, NPC cards and the wound reference."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.template.loader import render_to_string

from campaign.models import Campaign
from characters.models import Character
from characters.printing import tracks
from characters.sheet import sheet_with_secrets
from rules.reference.tables import TABLES

CARDS_A_PAGE = 6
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
    lines = [_line(character) for character in party]
    return render_to_string("characters/paper/summary.html", {"campaign": campaign, "paper": paper, "lines": lines})


def pages_of_cards(how_many: int) -> int:
    return -(-how_many // CARDS_A_PAGE)


def cards_html(campaign: Campaign, characters: Sequence[Character], paper: str) -> Iterator[str]:
    """A document for each page, so that they are drawn side by side and show progress."""
    pages = pages_of_cards(len(characters))
    for page in range(pages):
        cards = [_card(character) for character in characters[page * CARDS_A_PAGE : (page + 1) * CARDS_A_PAGE]]
        context = {"campaign": campaign, "paper": paper, "cards": cards, "page": page + 1, "pages": pages}
        yield render_to_string("characters/paper/cards.html", context)


def reference_html(campaign: Campaign, paper: str) -> str:
    context = {
        "campaign": campaign,
        "paper": paper,
        "house": campaign.house,
        "tables": TABLES,
    }
    return render_to_string(f"characters/paper/reference/{campaign.ruleset.wounds.key}.html", context)


def _line(character: Character) -> dict[str, Any]:
    sheet = sheet_with_secrets(character)
    return {
        "character": character,
        "sheet": sheet,
        "figures": [(heading, sheet.figures[key]) for key, heading in AT_A_GLANCE.items() if key in sheet.figures],
        "armour": sheet.protection(),
        "wounds": sorted(sheet.health.wounds, key=lambda wound: (-wound.deadly, -wound.injury, -wound.left)),
    }


def _card(character: Character) -> dict[str, Any]:
    line = _line(character)
    sheet = line["sheet"]
    parts = tracks.of_parts(sheet, in_a_row=20, most_rows=1)
    return {
        **line,
        "parts": parts,
        "tracks": tracks.of_pools(sheet, in_a_row=25 if parts else 20, most_rows=2 if parts else 4),
        "rolls": sheet.with_saved_rolls,
        "skills": ", ".join(
            f"{skill.name} {skill.level}" for skill in sorted(sheet.character.skills, key=lambda skill: -skill.level)
        ),
    }
