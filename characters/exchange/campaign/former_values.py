"""What sheets were, in a campaign file. Sheets are worked out from these, so each is held to its column's bounds."""

import re
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Self
from uuid import UUID

from pydantic import TypeAdapter, ValidationError, model_validator

from campaign import stored
from campaign.recording import recorded_columns
from characters.exchange.campaign import lines
from characters.exchange.format.values import Instant, Line, RealTime, Record, Tally, one_of, quoted
from characters.models.past import RECORDED_KINDS, WHOLE_ROW
from characters.models.rows import ROW_KEY

_AN_ID = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_LINES: dict[str, Any] = {kind: getattr(lines, f"{kind.capitalize()}Line") for kind in RECORDED_KINDS}
# From a checked value to what its column stores, where the two differ.
_STORED: dict[str, Callable[[Any], Any]] = {
    "house_settings": lambda house: stored.dump(house.rules(), brief=not house.model_fields_set),
    "calendar_settings": stored.dump,
    "overrides": lambda overrides: overrides.model_dump(exclude_none=True),
    "averages": dict,
}


@cache
def _adapters(kind: str) -> dict[str, TypeAdapter[Any]]:
    keys = _LINES[kind].model_fields
    names = set(recorded_columns(RECORDED_KINDS[kind])) - {"character", "key", "player"}
    return {name: TypeAdapter(Tally if name == "id" else keys[name].rebuild_annotation()) for name in names}


def _checked(kind: str, column: str, value: Any) -> Any:
    if column not in _adapters(kind):
        raise ValueError(f"column: no {kind} has {quoted(column)}")
    try:
        valid = _adapters(kind)[column].validate_python(value)
    except ValidationError as error:
        raise ValueError(f"value: {column}: {error.errors()[0]['msg'].removeprefix('Value error, ')}") from error
    return _STORED[column](valid) if column in _STORED else valid


class FormerValueLine(Record):
    character: UUID | None = None
    clock: Instant
    at: RealTime
    kind: Annotated[str, one_of(RECORDED_KINDS)]
    key: Line = ""
    column: Line = WHOLE_ROW
    value: Any = None

    @property
    def has_an_id(self) -> bool:
        return self.kind in ("species", "counter", "effect")

    @model_validator(mode="after")
    def _fits_its_column(self) -> Self:
        is_the_only_one = self.kind in ("campaign", "character")
        if (self.character is None) != (self.kind in ("campaign", "species")):
            raise ValueError("character: a campaign's or a species' value has none, and any other has one")
        if not re.fullmatch("" if is_the_only_one else _AN_ID if self.has_an_id else ROW_KEY, self.key):
            raise ValueError(f"key: no {self.kind} has such a key")
        if self.column != WHOLE_ROW:
            return self.model_copy(update={"value": _checked(self.kind, self.column, self.value)})
        if self.value is None:
            return self
        required = {name for name, key in _LINES[self.kind].model_fields.items() if key.is_required()}
        if (
            is_the_only_one
            or not isinstance(self.value, dict)
            or required - {"id", "character", "playable", *self.value}
        ):
            raise ValueError("value: a removed row has all of its columns, by their names")
        return self.model_copy(
            update={"value": {name: _checked(self.kind, name, each) for name, each in self.value.items()}}
        )
