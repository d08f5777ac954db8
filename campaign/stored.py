"""Moves the rules' frozen dataclasses in and out of JSON columns."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

Value = TypeVar("Value")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object) -> Any:
    kind: type = type(value)
    return _adapter(kind).dump_python(value, mode="json")


def load(kind: type[Value], data: Any) -> Value:
    key: type = kind
    loaded: Value = _adapter(key).validate_python(data)
    return loaded
