"""Moves the rules' frozen dataclasses in and out of JSON columns."""

from functools import cache, lru_cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json

Value = TypeVar("Value")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object, *, brief: bool = False) -> Any:
    """A `brief` one leaves out the fields that are at their defaults."""
    kind: type = type(value)
    return _adapter(kind).dump_python(value, mode="json", exclude_defaults=brief)


def load(kind: type[Value], data: Any) -> Value:
    key: type = kind
    loaded: Value = _adapter(key).validate_python(data)
    return loaded


def load_shared(kind: type[Value], data: Any) -> Value:
    """For what every row of a page asks for again. The value is frozen, so one copy serves them all."""
    key: type = kind
    loaded: Value = _from_json(key, to_json(data))
    return loaded


@lru_cache(maxsize=1024)
def _from_json(kind: Any, data: bytes) -> Any:
    return _adapter(kind).validate_json(data)
