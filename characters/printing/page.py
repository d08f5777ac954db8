"""The HTML of a printed sheet, filled in or blank."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile, zip_longest
from typing import Any
from uuid import NAMESPACE_OID, UUID, uuid5

from django.template.loader import render_to_string

from campaign.models import Campaign
from campaign.models.accounts import Paper
from characters.chart.drawing import Chart
from characters.health import diagram
from characters.health.prognosis import Prognosis
from characters.models import Injury
from characters.portraits.devices.arms import device_data_url
from characters.printing import tracks
from characters.sheet import Sheet
from rules.figures import Label, Section
from rules.items import Item
from rules.skills import Skill

PAPERS = tuple(Paper.values)
ACROSS_A_POOL = 30
ACROSS_A_PART = 20
SHORT_DESCRIPTION = 120
IN_A_PARAGRAPH = 30


def sheet_html(
    sheet: Sheet,
    paper: str,
    *,
    campaign: str = "",
    player: str = "",
    portrait: bytes = b"",
    character_id: UUID | None = None,
    counters: Sequence[Any] = (),
    gm_notes: str = "",
    explained: bool = False,
    for_gm: bool = False,
    is_past: bool = False,
    scars: Sequence[Injury] = (),
    chart: Chart | None = None,
) -> str:
    """A counter is anything with a `name`, `value`, `maximum` and `refills`.

    With no portrait it shows the character's device. One from a file has no id, so theirs follows from their name.
    """
    context = {
        **_frame(sheet, paper, scars),
        "chart": chart,
        "campaign": campaign,
        "player": player,
        "portrait": b64encode(portrait).decode(),
        "device": "" if portrait else device_data_url(character_id or uuid5(NAMESPACE_OID, sheet.name)),
        "counters": counters,
        "gm_notes": gm_notes,
        "for_gm": for_gm or bool(gm_notes),
        "explained": explained,
        "is_past": is_past,
        "labels": list(Label),
        "prognosis": Prognosis(sheet),
        "attacks": [each for each in sheet.with_saved_rolls if _needs_a_line(each)],
        "powers": [sheet.with_its_roll(power) for power in sheet.powers],
        **_descriptions(sheet),
        "skills": _side_by_side([sheet.with_its_roll(skill) for skill in sheet.character.skills]),
        "items": _items_side_by_side([sheet.with_its_roll(item) for item in sheet.character.items]),
    }
    return render_to_string("characters/paper/sheet.html", context)


def _descriptions(sheet: Sheet) -> dict[str, Any]:
    """Short ones run on, in paragraphs of a length that is quick to lay out, so that a whole kit fits the page."""
    rows: tuple[Skill | Item, ...] = (*sheet.character.skills, *sheet.character.items)
    described = dict.fromkeys((each.name, each.text) for each in rows if each.text)
    short = [(name, text) for name, text in described if len(text) <= SHORT_DESCRIPTION and "\n" not in text]
    return {
        "run_on": [short[start : start + IN_A_PARAGRAPH] for start in range(0, len(short), IN_A_PARAGRAPH)],
        "described": [each for each in described if each not in short],
    }


def _needs_a_line(carrier: Any) -> bool:
    """A skill that has only a chance shows it beside its level."""
    use = carrier.roll.saved
    return isinstance(carrier, Item) or (isinstance(carrier, Skill) and bool(use.has_a_result or use.cost))


def blank_html(campaign: Campaign, paper: str) -> str:
    """The frame of the ruleset's specimen, with no numbers."""
    ruleset = campaign.ruleset
    context = _frame(Sheet("", ruleset, campaign.house, ruleset.specimen, ruleset.wounds.state_type()), paper)
    context["tracks"] = [
        replace(tracks.unmarked(2 * ACROSS_A_POOL, ACROSS_A_POOL), pool=track.pool) for track in context["tracks"]
    ]
    context["parts"] = [replace(line, track=tracks.unmarked(ACROSS_A_PART, ACROSS_A_PART)) for line in context["parts"]]
    return render_to_string("characters/paper/sheet.html", {**context, "blank": True, "campaign": campaign.name})


def _frame(sheet: Sheet, paper: str, scars: Sequence[Injury] = ()) -> dict[str, Any]:
    parts = tracks.of_parts(sheet, ACROSS_A_PART, most_rows=2)
    return {
        "sheet": sheet,
        "paper": paper,
        "tracks": tracks.of_pools(sheet, ACROSS_A_POOL, most_rows=3),
        "parts": parts,
        "scars": scars,
        "drawn_parts": diagram.drawn_parts(sheet, scars) if parts else (),
        "columns": _in_columns(sheet.built_in_sections),
    }


def _in_columns(sections: tuple[Section, ...], how_many: int = 4) -> list[list[Section]]:
    """The longest sections are dealt out first, each to the shortest column, and then put back in order."""
    columns: list[list[int]] = [[] for _ in range(how_many)]
    heights = [2 + len(section.figures) for section in sections]
    for index in sorted(range(len(sections)), key=lambda index: -heights[index]):
        min(columns, key=lambda column: sum(heights[each] for each in column)).append(index)
    return [[sections[index] for index in column] for column in sorted(map(sorted, filter(None, columns)))]


def _side_by_side(rows: Sequence[Any]) -> list[tuple[Any, Any]]:
    return list(zip_longest(rows[::2], rows[1::2]))


def _items_side_by_side(items: Sequence[Item]) -> list[tuple[Any, Any]]:
    """Down the left column and then down the right, as evenly as leaves all contents under their container."""
    lines = [{"item": item, "with_contents": _weight_with_contents(items, place)} for place, item in enumerate(items)]
    breaks = [place for place, item in enumerate(items) if not item.within] + [len(items)]
    middle = min(reversed(breaks), key=lambda place: abs(len(items) - 2 * place))
    return list(zip_longest(lines[:middle], lines[middle:]))


def _weight_with_contents(items: Sequence[Item], place: int) -> Fraction | None:
    """None if it holds nothing."""
    container = items[place]
    contents = list(takewhile(lambda item: len(item.within) > len(container.within), items[place + 1 :]))
    return sum((item.total_weight for item in contents), container.total_weight) if contents else None
