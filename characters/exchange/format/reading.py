"""From a file's bytes to its checked contents, or to one line that says what is wrong."""

import json
from collections import Counter
from decimal import Decimal, InvalidOperation
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from characters.exchange.format.events import EVENTS
from characters.exchange.format.schema import CharacterFile
from characters.exchange.format.values import quoted
from rules import limits

Model = TypeVar("Model", bound=BaseModel)
TOO_LARGE = f"the limit for a character file, a library file or a spreadsheet is {limits.FILE_BYTES // 10**6} MB"


class BadFile(Exception):
    """The message names the field and what is allowed."""


def as_sentence(reason: str) -> str:
    return reason if reason.endswith((".", "?")) else f"{reason}."


def read(content: bytes) -> CharacterFile:
    if content.startswith(b'{"is":"campaign"'):
        raise BadFile("this is a whole campaign; import it from the site's home page")
    if len(content) > limits.FILE_BYTES:
        raise BadFile(TOO_LARGE)
    data = parsed(content)
    if isinstance(data, dict) and "library" in data:
        raise BadFile("this is a library; import it from the Library page")
    return validated(CharacterFile, data)


def parsed(content: bytes) -> Any:
    try:
        return json.loads(content, parse_float=Decimal, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as error:
        raise BadFile("this is not UTF-8 text; save it again with the encoding UTF-8") from error
    except json.JSONDecodeError as error:
        raise BadFile(f"line {error.lineno}, column {error.colno}: this is not JSON ({error.msg})") from error
    except (ValueError, InvalidOperation, RecursionError) as error:
        raise BadFile("it holds a number too long, or brackets too deep, to read") from error


def validated(model: type[Model], data: Any) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise BadFile(in_one_line(error.errors()[0])) from error


def in_one_line(error: ErrorDetails) -> str:
    place = list(error["loc"])
    # Pydantic puts the kind of an event between its number and its field.
    if place[:1] == ["events"] and place[2:] and place[2] in EVENTS:
        del place[2]
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part[:50]}" for part in place if part != "[key]")
    return " ".join((f"{field.lstrip('.')}: {reason(error)}" if field else reason(error)).split())


def reason(error: ErrorDetails) -> str:
    context = error.get("ctx", {})
    return {
        "value_error": str(context.get("error")),
        "missing": "this is missing, and is required",
        "too_long": f"the limit is {context.get('max_length')}",
        "list_type": "a list in square brackets is needed",
        "dict_type": "an object in braces is needed",
    }.get(error["type"], "true or false is needed" if error["type"].startswith("bool") else error["msg"])


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadFile(f"the key {quoted(key)} is given twice in one object; give it once")
    return found
