"""The HTML of a printed sheet."""

from base64 import b64encode
from collections.abc import Sequence

from django.template.loader import render_to_string

from characters.health.prognosis import Prognosis
from characters.models import Counter
from characters.names import Mask
from characters.printing.tracks import Track
from characters.sheet import Sheet
from rules.figures import Section

PAPERS = ("a4", "letter")


def sheet_html(
    sheet: Sheet,
    paper: str,
    *,
    campaign: str = "",
    player: str = "",
    portrait: bytes = b"",
    counters: Sequence[Counter] = (),
    gm_notes: str = "",
    mask: Mask | None = None,
) -> str:
    context = {
        "sheet": sheet,
        "paper": paper,
        "campaign": campaign,
        "player": player,
        "portrait": b64encode(portrait).decode(),
        "counters": counters,
        "gm_notes": gm_notes,
        "mask": mask or Mask(),
        "prognosis": Prognosis(sheet),
        "tracks": [Track.of(pool, sheet) for pool in sheet.pools],
        "columns": in_columns(sheet.sections),
    }
    return render_to_string("characters/paper/sheet.html", context)


def in_columns(sections: tuple[Section, ...], how_many: int = 4) -> list[list[Section]]:
    """Each section goes under the shortest column so far."""
    columns: list[list[Section]] = [[] for _ in range(how_many)]
    for section in sections:
        min(columns, key=lambda column: sum(2 + len(each.figures) for each in column)).append(section)
    return columns
