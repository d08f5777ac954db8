"""What a save changes, in words, for the log and for a proposal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms

from campaign.forms.fields import TextField
from campaign.merging import comparable
from characters.editor import fields
from characters.editor.planning import Edited, PlannedSave
from characters.models import Species
from rules.play.saved import amounts_in_words
from rules.shapes import Shape


@dataclass(frozen=True)
class Difference:
    what: str
    before: str = ""
    after: str = ""
    is_prose: bool = False
    secret: bool = False
    is_proposed: bool = False

    @property
    def wording(self) -> list[Any]:
        """For a proposal. Prose goes under a key that is never masked, since that would confirm a guessed name."""
        return [self.what, *({"prose": text} if self.is_prose and text else text for text in (self.before, self.after))]


@dataclass(frozen=True)
class Division:
    """Which of a save's differences take effect at once, and which go to the GM."""

    saved: list[Difference]
    proposed: list[Difference]

    @classmethod
    def of(cls, plan: PlannedSave) -> "Division":
        found = list(_differences(plan))
        return cls([each for each in found if not each.is_proposed], [each for each in found if each.is_proposed])


def _differences(plan: PlannedSave) -> Iterator[Difference]:
    for name in plan.character.before:
        yield _of_a_field(plan.character, name, plan.character.fields[name].label(name))
    for row in plan.rows:
        if row.is_removed:
            yield Difference(f"Removed {row.stored}", before=row.stored.summary, is_proposed=row.is_proposed)
            continue
        names = list(row.before)
        if row.is_new:
            summary = row.stored.summary + (", from the library" if row.source else "")
            summary += f", without paying {row.unpaid}" if row.unpaid else ""
            yield Difference(f"Added {row.stored}", after=summary, is_proposed=row.is_proposed)
            # A summary leaves out the numbers of a roll or of armour, which a GM must see to judge them.
            names = [name for name in names if name in row.proposed or (name == "text" and row.is_proposed)]
        for name in names:
            what = f"{row.stored}: {row.fields[name].label(name).lower()}"
            yield _of_its_container(plan, row, what) if name == "inside" else _of_a_field(row, name, what)


def in_words(box: forms.Field, value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(value).replace("_", " ")
    if isinstance(value, dict):
        return amounts_in_words(value.items())
    return value.name if isinstance(value, Species) else comparable(box.prepare_value(value))


def _of_its_container(plan: PlannedSave, row: Edited, what: str) -> Difference:
    names = {item.key: item.name for item in (*plan.saved_sheet.character.items, *plan.sheet.character.items)}
    return Difference(what, names.get(row.before["inside"], ""), names.get(row.stored.inside, ""))


def _of_a_field(edited: Edited, name: str, what: str) -> Difference:
    declaration = edited.fields[name]
    values = (edited.before[name], fields.read(edited.stored, name))
    if name == "covers":
        before, after = map(Shape(edited.stored.character.shape).listed, values)
    else:
        before, after = (in_words(declaration.box, value) for value in values)
    return Difference(
        what,
        before=before,
        after=after,
        is_prose=isinstance(declaration.box, TextField),
        secret=declaration.is_for_gms,
        is_proposed=edited.is_proposed or name in edited.proposed,
    )
