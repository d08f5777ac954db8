"""From a file's bytes to a sheet, or to one line that says what is wrong."""

import json
from collections import Counter
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from random import Random
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from characters.exchange.events import EVENTS, Event, Pass, Resize
from characters.exchange.schema import CharacterFile
from characters.exchange.values import quoted
from characters.sheet import Sheet
from rules import limits
from rules.calendar import Calendar
from rules.dice import Dice
from rules.energion.aging import age_at
from rules.health import Refused
from rules.passing import pass_alone


class BadFile(Exception):
    """The message names the field and what is allowed."""


def read(content: bytes) -> CharacterFile:
    if len(content) > limits.FILE_BYTES:
        raise BadFile(f"the limit for a character file is {limits.FILE_BYTES // 10**6} MB")
    try:
        data = json.loads(content, parse_float=Decimal, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as error:
        raise BadFile("this is not UTF-8 text; save it again with the encoding UTF-8") from error
    except json.JSONDecodeError as error:
        raise BadFile(f"line {error.lineno}, column {error.colno}: this is not JSON ({error.msg})") from error
    except (ValueError, InvalidOperation, RecursionError) as error:
        raise BadFile("it holds a number too long, or brackets too deep, to read") from error
    try:
        return CharacterFile.model_validate(data)
    except ValidationError as error:
        raise BadFile(_in_one_line(error.errors()[0])) from error


def play(file: CharacterFile, random: Random) -> Sheet:
    """The sheet after the file's events."""
    ruleset, start = file.rules, Calendar().start
    sheet = Sheet(
        file.name,
        ruleset,
        file.house,
        file.character(),
        ruleset.wounds.state_type(),
        born=None if file.age is None else replace(start, year=start.year - file.age),
        height=file.metres_tall,
        background=file.background,
        notes=file.notes,
        touched_by_a_god=file.touched_by_a_god,
    )
    for index, event in enumerate(file.events):
        try:
            sheet = _after(sheet, event, Dice(random, event.dice))
        except Refused as error:
            raise BadFile(f"events[{index}]: {error}") from error
    return sheet


def _after(sheet: Sheet, event: Event, dice: Dice) -> Sheet:
    rules, character, clock = sheet.ruleset.wounds, sheet.character, sheet.clock
    if isinstance(event, Pass):
        result = pass_alone(rules, sheet.course, sheet.state, clock, int(event.length), dice)
        clock += int(event.length)
        if sheet.born:
            character = replace(character, age=age_at(Calendar(), sheet.born, clock))
    else:
        result = rules.act(sheet.profile, sheet.state, event.action(), clock, dice)
    if isinstance(event, Resize):
        character = replace(character, overrides=replace(character.overrides, body_dp=event.body_dp))
    return replace(sheet, character=character, state=result.state, clock=clock)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadFile(f"the key {quoted(key)} is given twice in one object; give it once")
    return found


def _in_one_line(error: ErrorDetails) -> str:
    place = list(error["loc"])
    # Pydantic puts the kind of an event between its number and its field.
    if place[:1] == ["events"] and place[2:] and place[2] in EVENTS:
        del place[2]
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")
    context = error.get("ctx", {})
    reason = {
        "value_error": str(context.get("error")),
        "missing": "this is missing, and is required",
        "too_long": f"the limit is {context.get('max_length')}",
        "list_type": "a list in square brackets is needed",
        "dict_type": "an object in braces is needed",
    }.get(error["type"], "true or false is needed" if error["type"].startswith("bool") else error["msg"])
    return " ".join((f"{field}: {reason}" if field else reason).split())
