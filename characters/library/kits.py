"""A kit's values: made from a character's gear, or changed as its page asks."""

import re
from collections.abc import Iterable
from typing import Any

from campaign.access import Viewer
from campaign.merging import Clash, merged
from campaign.refusals import BadValue, Refused
from characters.editor.edits import ChangedRow, NewRow, RemovedRow, RowEdit, as_seen, row_prefix
from characters.editor.taking import taken_by
from characters.models import Character, LibraryEntry
from characters.models.library import ROW_KINDS, Kind, Values, columns_of, row_from

_COUNTER = re.compile(r"(.+?)(?:[\s:]+([0-9][0-9,]*))?")


def gear_of(character: Character) -> Values:
    """A counter that refills or is locked is part of the person, and not of their kit."""
    items = [
        {"key": row.key, "source": row.source, "copied": row.copied, **every_column(Kind.ITEM, row)}
        for row in character.item_rows
    ]
    return {
        "items": items,
        "counters": list(character.counters.filter(refills=False, locked=False).values("name", "value", "maximum")),
    }


def every_column(kind: str, row: Any) -> Values:
    return {name: getattr(row, name) for name in columns_of(kind)}


def editable_values(entry: LibraryEntry) -> Values:
    """All that its page has a box for, apart from a kit's lines."""
    values = every_column(entry.kind, row_from(entry.kind, entry.columns)) | {"open_to_players": entry.open_to_players}
    return values | {"counters": entry.counters_in_words} if entry.kind == Kind.KIT else values


def with_row_edits(viewer: Viewer, kit: LibraryEntry, row_edits: list[RowEdit]) -> Values:
    """Its lists of skills, items and powers, not yet checked. What a removed container held comes loose."""
    lines = {(kind, line["key"]): line for kind, line in kit.lines()}
    taken = taken_by(viewer, (edit.source for edit in row_edits if isinstance(edit, NewRow)))
    clashes: Values = {}
    for edit in row_edits:
        place = edit.kind, edit.key
        match edit:
            case RemovedRow():
                lines.pop(place, None)
            case NewRow():
                start = taken[edit.source].line if edit.source in taken else as_seen(edit)
                lines[place] = {**start, **edit.values, "key": edit.key}
            case ChangedRow() if place in lines:
                try:
                    lines[place] |= merged(edit.edits, every_column(edit.kind, row_from(edit.kind, lines[place])))
                except Clash as clash:
                    clashes |= {f"{row_prefix(*place)}-{name}": value for name, value in clash.saved.items()}
            case ChangedRow():
                raise Refused(f"Someone has taken {edit.seen.get('name')} out of this kit. Remove it here too.")
    if clashes:
        raise Clash(clashes)
    for line in lines.values():
        if (Kind.ITEM, line.get("inside")) not in lines:
            line.pop("inside", None)
    return {f"{kind}s": [line for (its_kind, _), line in lines.items() if its_kind == kind] for kind in ROW_KINDS}


def counters_from(text: str, before: Iterable[Values]) -> list[Values]:
    """Reads "Silver 20, Arrows 12". One that the kit had keeps its maximum and the like."""
    known = {each["name"]: each for each in before}
    counters = []
    for piece in filter(None, map(str.strip, re.split(r"[\n;]|,(?![0-9]{3})", text))):
        found = _COUNTER.fullmatch(piece)
        if not (found and found[2]):
            raise BadValue("counters", f"Put how many after “{piece}”, as in Silver 20.")
        counters.append({**known.get(found[1], {}), "name": found[1], "value": found[2]})
    return counters
