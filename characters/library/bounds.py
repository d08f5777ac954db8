"""What an entry may hold. Each check gives the values as they are stored, or raises `BadValue`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from django import forms

from campaign.forms.fields import checked
from campaign.models import Campaign
from campaign.refusals import BadValue
from characters.models import Counter, LibraryEntry
from characters.models.declarations import declarations
from characters.models.library import ROW_KINDS, Kind, Values, columns_of, row_from, values_of
from characters.models.rows import ROW_KEY, new_row_key
from rules import containers, limits

# Finds an entry by its kind and name.
Finder = Callable[[str, str], LibraryEntry | None]

# Every other column holds one value.
_SHAPES: dict[str, Any] = {"covers": list, "effect": dict | str}
_CONTENTS = (*(f"{kind}s" for kind in ROW_KINDS), "counters")


def check_kind(kind: str) -> None:
    if kind not in Kind.values:
        raise BadValue("kind", f"The kind is one of {', '.join(Kind.values)}.")


def checked_entry(
    campaign: Campaign, kind: str, values: Mapping[str, Any], find: Finder = lambda kind, name: None
) -> Values:
    """`values` has the name too. With `find`, a kit's line becomes a copy of its `copy_of`, or of its namesake."""
    check_kind(kind)
    if kind != Kind.KIT:
        return checked_row(campaign, kind, {name: each for name, each in values.items() if name != "inside"})
    kit = checked_row(campaign, kind, {name: each for name, each in values.items() if name not in _CONTENTS})
    for name in _CONTENTS:
        lines = values.get(name, [])
        if not (isinstance(lines, list) and all(isinstance(line, Mapping) for line in lines)):
            raise BadValue(name, "This is a list of lines, each with its values by their names.")
    if sum(len(values.get(name, ())) for name in _CONTENTS) > limits.KIT_LINES:
        raise BadValue("name", f"The limit is {limits.KIT_LINES} things in a kit.")
    for each in ROW_KINDS:
        kit[f"{each}s"] = [_checked_line(campaign, each, line, find) for line in values.get(f"{each}s", ())]
    kit["counters"] = [_checked_counter(line) for line in values.get("counters", ())]
    _check_keys(kit)
    return {name: each for name, each in kit.items() if each}


def checked_row(campaign: Campaign, kind: str, values: Mapping[str, Any]) -> Values:
    row = _within_bounds(kind, values)
    for column, problem in row.problems().items() if kind in ROW_KINDS else ():
        raise BadValue(column, problem)
    for column, problem in row.unknown_names(campaign.ruleset, campaign.house).items():
        raise BadValue(column, problem)
    return values_of(row)


def checked_copied(kind: str, copied: Any) -> Values:
    """What a copy remembers of its entry. Its formulas may name a house stat that has gone since."""
    if not isinstance(copied, Mapping):
        raise BadValue("copied", "A copy remembers the values of its entry, by their names.")
    return values_of(_within_bounds(kind, copied))


def _within_bounds(kind: str, values: Mapping[str, Any]) -> Any:
    columns = columns_of(kind)
    for name, value in values.items():
        if name not in columns:
            raise BadValue("name", f"No {kind} has a “{name[:40]}”.")
        if not isinstance(value, _SHAPES.get(name, str | int | float | Decimal | None)):
            raise BadValue(name, "This takes another kind of value.")
    return row_from(
        kind, {name: checked(name, columns[name].box, each) for name, each in {"name": "", **values}.items()}
    )


def _checked_line(campaign: Campaign, kind: str, given: Mapping[str, Any], find: Finder) -> Values:
    line = dict(given)
    key = line.pop("key", "") or new_row_key()
    source = line.pop("source", None)
    copied = line.pop("copied", None)
    entry_name = line.pop("copy_of", "") or line.get("name", "")
    if not source and (entry := find(kind, str(entry_name))):
        source = entry.pk
        copied = entry.columns
        line = entry.columns | line
    with _about(line):
        line = {"key": key, **checked_row(campaign, kind, line)}
        if source:
            line["source"] = str(checked("source", forms.UUIDField(), str(source)))
            line["copied"] = checked_copied(kind, copied)
    return line


def _checked_counter(given: Mapping[str, Any]) -> Values:
    columns = declarations(Counter)
    counter = Counter(**{name: given[name] for name in columns if name in given})
    with _about(given):
        counter.check_bounds()
    return {name: value for name in columns if (value := getattr(counter, name))}


def _check_keys(kit: Values) -> None:
    keys = [line["key"] for kind in ROW_KINDS for line in kit[f"{kind}s"]]
    if not all(isinstance(key, str) and ROW_KEY.fullmatch(key) for key in keys) or len(set(keys)) < len(keys):
        raise BadValue("name", "Each line of a kit needs its own key, of twelve hexadecimal digits.")
    for problem in containers.problems([row_from(Kind.ITEM, line) for line in kit["items"]]).values():
        raise BadValue("name", problem)


@contextmanager
def _about(line: Mapping[str, Any]) -> Iterator[None]:
    try:
        yield
    except BadValue as error:
        raise BadValue("contents", f"{line.get('name') or 'A line'}, {error.name}: {error}") from error
