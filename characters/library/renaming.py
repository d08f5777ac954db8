"""Carries the new name of a skill, item or power into what names it, in the library or within one kit."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from campaign.refusals import BadValue
from characters.formulas.following import Renaming, Rewrite, by_name
from characters.models import LibraryEntry
from characters.models.library import ROW_KINDS, Kind
from rules import limits
from rules.effects import with_roll
from rules.formulas.renaming import with_skills
from rules.formulas.tree import folded
from rules.play.saved import Reach

# By kind, and an entry's id or a line's key.
Names = Mapping[tuple[str, Any], str]


def between(before: Names, after: Names) -> Renaming:
    """A name that something else still has is left."""

    def new_name(*kinds: str) -> Rewrite:
        now = {place: name for place, name in after.items() if place[0] in kinds}
        kept = set(map(folded, now.values()))
        return by_name({old: now[place] for place, old in before.items() if place in now and folded(old) not in kept})

    return Renaming(
        formula=partial(_with_skills, new_name=new_name(Kind.SKILL)),
        target=partial(with_roll, new_name=new_name(*ROW_KINDS)),
        payer=new_name(Kind.ITEM),
    )


def names_in_kit(kit: LibraryEntry) -> Names:
    return {(kind, line["key"]): line["name"] for kind, line in kit.lines()}


def follow_in_kit(kit: LibraryEntry, before: Names) -> None:
    """As on a sheet, where a use that works on someone else names their weapon. It saves nothing."""
    renaming = between(before, names_in_kit(kit))
    for _, line in kit.lines():
        its = renaming if line.get("reach") == Reach.SELF else replace(renaming, target=str)
        line.update({column: its.of(column, value) for column, value in line.items()})


def _with_skills(formula: str, new_name: Rewrite) -> str:
    rewritten = with_skills(formula, new_name)
    if len(rewritten) > limits.FORMULA_LENGTH:
        raise BadValue("name", f"A formula would pass {limits.FORMULA_LENGTH} characters with that name.")
    return rewritten
