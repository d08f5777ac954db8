"""Sets what someone changed against what is saved now, so that an old page never undoes another person's work."""

import hashlib
import re
from collections.abc import Container, Mapping
from dataclasses import dataclass
from decimal import Decimal
from difflib import SequenceMatcher
from typing import Any

from django.db.models import Model, QuerySet

from campaign.masking import column_as_shown
from campaign.refusals import BadValue, Refused
from rules import limits
from rules.numbers import in_full

# Comparing texts costs up to the square of their pieces, and the campaign's lock is held meanwhile.
MOST_PIECES_COMPARED = 1_000
_AFTER_A_SENTENCE = re.compile(r"(?<=\n)|(?<=[.!?] )")


@dataclass(frozen=True)
class FieldEdit:
    """A new value for one field.

    `seen` is the value that its author last saw there, through `comparable`. `overrules` is the `fingerprint` of a
    value that they were shown after a clash, and chose to replace.
    """

    value: Any
    seen: str
    overrules: str = ""


Edits = Mapping[str, FieldEdit]


class Clash(Refused):
    """Someone else has changed the same fields. `saved` holds their values, by name."""

    def __init__(self, saved: Mapping[str, Any]) -> None:
        super().__init__("Someone else has changed this meanwhile, so nothing was saved. Choose which to keep.")
        self.saved = saved


def merged(edits: Edits, saved: Mapping[str, Any], prose: Container[str] = ()) -> dict[str, Any]:
    """The values to write: only those that differ from the saved ones. Raises `Clash` until each clash is settled.

    A field that is named in `prose` takes both people's changes, if they lie in different sentences.
    """
    changes: dict[str, Any] = {}
    clashes: dict[str, Any] = {}
    for name, edit in edits.items():
        if name not in saved:
            raise BadValue(name, f"“{name}” cannot be changed here.")
        shown = _as_its_editor_sees_it(name, saved[name], edit)
        theirs = comparable(shown)
        if comparable(edit.value) == theirs:
            continue
        if edit.seen == theirs or edit.overrules == fingerprint(shown):
            changes[name] = edit.value
        elif name in prose and (text := merged_text(edit.seen, edit.value, theirs)) is not None:
            if text != theirs:
                changes[name] = text
        else:
            clashes[name] = shown
    if clashes:
        raise Clash(clashes)
    return changes


def _as_its_editor_sees_it(name: str, saved: Any, edit: FieldEdit) -> Any:
    """A player's form shows a typed line masked, and so must a clash."""
    return saved if saved == edit.seen else column_as_shown(name, saved)


def comparable(value: Any) -> str:
    """A value as text, the same whether it comes from a form or from the database."""
    match value:
        case None:
            return ""
        case str():
            return value.replace("\r\n", "\n").strip()
        case bool():
            return "yes" if value else "no"
        case Decimal():
            return in_full(value)
        case Model():
            return str(value.pk)
        case dict():
            return "; ".join(f"{key}: {comparable(each)}" for key, each in sorted(value.items()))
        case list() | set() | QuerySet():
            return ", ".join(sorted(map(comparable, value)))
    return str(value)


def fingerprint(value: Any) -> str:
    return hashlib.sha256(comparable(value).encode()).hexdigest()[:16]


def merged_text(original: str, mine: str, theirs: str) -> str | None:
    """The original with both sets of changes. None if they touch the same sentence, or come to too much."""
    pieces = _pieces(original)
    my_changes = _changes(pieces, _pieces(mine))
    their_changes = _changes(pieces, _pieces(theirs))
    text = ""
    copied_to = 0
    last_start = None
    for start, end, replacement in sorted({*my_changes, *their_changes}):
        if start < copied_to or start == last_start:
            return None
        text += "".join(pieces[copied_to:start]) + replacement
        copied_to = end
        last_start = start
    text = (text + "".join(pieces[copied_to:])).strip()
    return text if len(text) <= limits.TEXT_LENGTH else None


def _pieces(text: str) -> list[str]:
    # With the newline, adding a line at the end does not change the line that was last.
    return _AFTER_A_SENTENCE.split(f"{text}\n")[:-1]


def _changes(before: list[str], after: list[str]) -> list[tuple[int, int, str]]:
    """Each run of `before` that was replaced, as its start, its end and the new text."""
    same_start = _alike_at_the_start(before, after)
    before, after = before[same_start:], after[same_start:]
    same_end = _alike_at_the_start(before[::-1], after[::-1])
    before, after = before[: len(before) - same_end], after[: len(after) - same_end]
    if max(len(before), len(after)) > MOST_PIECES_COMPARED:
        return [(same_start, same_start + len(before), "".join(after))]
    return [
        (same_start + start, same_start + end, "".join(after[new_start:new_end]))
        for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes()
        if kind != "equal"
    ]


def _alike_at_the_start(one: list[str], other: list[str]) -> int:
    differences = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
