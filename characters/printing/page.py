"""The HTML of a printed sheet."""

from base64 import b64encode
from dataclasses import dataclass

from django.template.loader import render_to_string

from characters.names import Mask
from characters.sheet import Sheet

PAPERS = ("a4", "letter")
BOXES_IN_A_ROW = 40
MOST_BOXES = 4 * BOXES_IN_A_ROW


@dataclass(frozen=True)
class Box:
    """One point on the track that a player ticks off, placed in the SVG's units."""

    x: int
    y: int
    ticked: bool
    zone: str


def sheet_html(
    sheet: Sheet,
    paper: str,
    *,
    campaign: str = "",
    player: str = "",
    portrait: bytes = b"",
    gm_notes: str = "",
    mask: Mask | None = None,
) -> str:
    boxes = damage_track(sheet)
    context = {
        "sheet": sheet,
        "paper": paper,
        "campaign": campaign,
        "player": player,
        "portrait": b64encode(portrait).decode(),
        "gm_notes": gm_notes,
        "mask": mask or Mask(),
        "boxes": boxes,
        "track_height": boxes[-1].y + 12 if boxes else 0,
        "columns": [sheet.sections[column::3] for column in range(3)],
    }
    return render_to_string("characters/paper/sheet.html", context)


def damage_track(sheet: Sheet) -> list[Box]:
    """A box for each point up to the one that kills, in fives. A giant gets none, and only the ruled lines."""
    pool = sheet.pools[0]
    points = pool.maximum - sheet.profile.dead_at
    if points > MOST_BOXES:
        return []
    boxes = []
    for taken in range(1, points + 1):
        row, place = divmod(taken - 1, BOXES_IN_A_ROW)
        zone = sheet.profile.condition(taken) or "well"
        boxes.append(Box(1 + 12 * place + 4 * (place // 5), 1 + 14 * row, taken <= pool.lost, zone))
    return boxes
