"""Reads the rules' own dataclasses from a file, with the bounds and the messages of any other key."""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from enum import StrEnum
from functools import cache
from types import UnionType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, Field, create_model

from characters.exchange.format.values import Instant, Record, Verbatim, one_of


def mirror(kind: Any, check: Callable[[Any], Any] = lambda value: value, title: str = "", /, **types: Any) -> Any:
    """A type whose value is a `kind`. `types` narrow its fields; `check` raises ValueError or gives the value."""
    hints = get_type_hints(kind)
    keys: dict[str, Any] = {
        each.name: (
            types.get(each.name) or _read_as(hints[each.name]),
            _default_of(each),
        )
        for each in fields(kind)
    }
    record = create_model(title or kind.__name__, __base__=Record, **keys)
    return Annotated[record, AfterValidator(lambda read: check(kind(**vars(read))))]


def _default_of(field: Any) -> Any:
    if field.default_factory is not MISSING:
        return Field(default_factory=field.default_factory)
    return ... if field.default is MISSING else field.default


def several(kind: Any, most: int | None = None) -> Any:
    return Annotated[list[kind], Field(max_length=most, fail_fast=True), AfterValidator(tuple)]


@cache
def _read_as(hint: Any) -> Any:
    inner = get_args(hint)
    if get_origin(hint) is UnionType:
        return _read_as(inner[0]) | None
    if get_origin(hint) is tuple:
        return several(_read_as(inner[0])) if inner[-1] is ... else tuple.__class_getitem__(tuple(map(_read_as, inner)))
    if is_dataclass(hint):
        return mirror(hint)
    if issubclass(hint, StrEnum):
        return Annotated[hint, one_of(hint)]
    return {int: Instant, str: Verbatim, bool: bool}[hint]
