"""How a sheet of then differs from a later one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaign.forms.fields import TextField
from campaign.merging import comparable, fingerprint
from characters import access
from characters.access import CharacterAccess
from characters.editor import fields
from characters.editor.differences import in_words
from characters.models import Character, Counter
from characters.models.counters import counter_named
from characters.models.declarations import Declaration, declarations
from characters.models.past import WHOLE_ROW
from rules.play.saved import amounts_in_words


@dataclass(frozen=True)
class ThenAndNow:
    """`then` and `now` are words. One that has a `kind` can be put back: `value` is that of then, and `saved` of now.

    The value of a `WHOLE_ROW` has each of its columns.
    """

    what: str
    then: str
    now: str
    kind: str = ""
    key: str = ""
    column: str = WHOLE_ROW
    value: Any = None
    saved: Any = None
    is_prose: bool = False

    @property
    def name(self) -> str:
        return f"{self.kind}/{self.key}/{self.column}"

    @property
    def seen(self) -> str:
        return fingerprint(self.saved)


def in_values(then: CharacterAccess, now: CharacterAccess) -> Iterator[ThenAndNow]:
    """In what is typed, as far as the viewer may see it."""
    old, new = then.character, now.character
    fields_then = fields.character_fields(then)
    for name, declaration in fields.character_fields(now).items():
        if name == "born_at" and old.campaign.calendar != new.campaign.calendar:
            yield from _of_a_birth(old, new, declaration.label(name))
        elif name in fields_then:
            yield from _of_a_field(old, new, name, declaration, declaration.label(name), "character")
    rows_then = fields.stored_rows(old)
    for kind, rows in fields.stored_rows(new).items():
        yield from _of_rows(kind, rows_then[kind], rows, fields.row_fields(now.may_change, kind))
    yield from _of_counters(old.counter_rows, new.counter_rows)


def in_play(then: CharacterAccess, now: CharacterAccess) -> Iterator[ThenAndNow]:
    """In health, effects and figures, which follow from other things and so cannot be put back."""
    old, new = _readings(then), _readings(now)
    return (
        ThenAndNow(what, old.get(what, ""), new.get(what, "")) for what in old | new if old.get(what) != new.get(what)
    )


def _readings(character_access: CharacterAccess) -> dict[str, str]:
    sheet = character_access.sheet()
    found = {"Condition": sheet.health.word, "Age": comparable(sheet.age)}
    found |= {f"{pool.name} left": str(pool.left) for pool in sheet.health.pools}
    for wound in sheet.health.wounds:
        found[f"Wound {wound.number}: {wound.cause or 'no cause given'}"] = f"{wound.left} of {wound.points}"
    for effect in access.effects(character_access):
        found[f"Effect: {effect}"] = amounts_in_words(sorted(effect.amounts.items())) or "in force"
    for section in sheet.sections:
        found |= {f"{section.title}: {figure.name}": figure.shown_with_unit for figure in section.figures}
    return found


def _of_a_field(old: Any, new: Any, name: str, declaration: Declaration, what: str, kind: str) -> Iterator[ThenAndNow]:
    value, saved = fields.read(old, name), fields.read(new, name)
    if value != saved:
        words = [
            _container(row) if name == "inside" else in_words(declaration.box, each)
            for row, each in ((old, value), (new, saved))
        ]
        key = "" if isinstance(new, Character) else new.key
        yield ThenAndNow(
            what, words[0], words[1], kind, key, name, value, saved, isinstance(declaration.box, TextField)
        )


def _of_a_birth(old: Character, new: Character, what: str) -> Iterator[ThenAndNow]:
    """One from another calendar cannot be put back: on today's, the same instant would make them another age."""
    then, now = ("" if row.born_at is None else row.campaign.calendar.show_day(row.born_at) for row in (old, new))
    if old.born_at != new.born_at and then != now:
        yield ThenAndNow(what, then, now)


def _container(item: Any) -> str:
    return next((each.name for each in item.character.item_rows if each.key == item.inside), "")


def _of_rows(kind: str, old: dict[str, Any], new: dict[str, Any], columns: fields.Fields) -> Iterator[ThenAndNow]:
    for key, row in (old | new).items():
        if key not in old:
            yield ThenAndNow(row.name, "", row.summary)
        elif key not in new:
            values = {name: getattr(row, name) for name in columns}
            if values.get("inside") not in new:
                values.pop("inside", None)
            yield ThenAndNow(row.name, row.summary, "", kind, key, value=values)
        else:
            for name, declaration in columns.items():
                what = f"{row}: {declaration.label(name).lower()}"
                yield from _of_a_field(old[key], row, name, declaration, what, kind)


def _of_counters(old: list[Counter], new: list[Counter]) -> Iterator[ThenAndNow]:
    unmatched = {counter.pk: counter for counter in new}
    made_since = [counter for counter in new if counter not in old]
    for counter in old:
        values = {name: getattr(counter, name) for name in declarations(Counter)}
        # One that was removed and added again has only its name to go by.
        same = unmatched.get(counter.pk) or counter_named(made_since, counter.name)
        if same is None:
            yield ThenAndNow(counter.name, str(counter.value), "", "counter", str(counter.pk), value=values)
            continue
        unmatched.pop(same.pk, None)
        for name, value in values.items():
            if value != (saved := getattr(same, name)):
                what = same.name if name == "value" else f"{same}: {name}"
                yield ThenAndNow(
                    what, comparable(value), comparable(saved), "counter", str(same.pk), name, value, saved
                )
    yield from (ThenAndNow(counter.name, "", str(counter.value)) for counter in unmatched.values())
