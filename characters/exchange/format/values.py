"""The kinds of value that a character file holds. Each says what is allowed when it refuses one."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import (
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import core_schema

from campaign.forms.fields import FormulaField
from rules import limits, numbers

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_TYPED_NUMBER = r"^\s*[-+−]?[0-9.,][0-9.,\s]*$"


def quoted(value: object) -> str:
    text = str(value) if isinstance(value, Decimal) else repr(value)
    return text if len(text) <= 40 else text[:39] + "…"


@dataclass(frozen=True)
class Between:
    low: int | Decimal
    high: int | Decimal
    decimals: int = 0
    step: int | None = None

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_before_validator_function(self.read, handler(source))

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        described = {
            "type": ["number" if self.decimals else "integer", "string"],
            "minimum": plain(Decimal(self.low)),
            "maximum": plain(Decimal(self.high)),
            "pattern": _TYPED_NUMBER,
            "description": f"{self}, which may be in quotes".capitalize(),
        }
        return described | ({"multipleOf": self.step} if self.step else {})

    def __str__(self) -> str:
        kind = f"a number with at most {self.decimals} decimals" if self.decimals else "a whole number"
        return f"{f'a multiple of {self.step}' if self.step else kind} from {self.low} to {self.high}"

    def read(self, value: object) -> int | Decimal:
        number = numbers.read(value, whole=not self.decimals) if isinstance(value, str) else value
        if (
            isinstance(number, int | Decimal)
            and not isinstance(number, bool)
            and self.low <= number <= self.high
            and number == round(number, self.decimals)
            and not (self.step and number % self.step)
        ):
            return round(Decimal(number), self.decimals) if self.decimals else int(number)
        raise ValueError(f"{quoted(value)} is not {self}")


def plain(number: Decimal) -> int | float:
    """For JSON. No number in a file has more digits than a float keeps."""
    return float(number) if number % 1 else int(number)


def _folded(word: str) -> str:
    return " ".join(word.replace("_", " ").split()).casefold()


def match(value: object, words: Iterable[str]) -> str:
    """In any letter case, and with spaces for underscores."""
    words = list(words)
    if isinstance(value, str) and value in words:
        return value
    for word in words:
        if isinstance(value, str) and _folded(value) == _folded(word):
            return word
    raise ValueError(f"{quoted(value)} is not one of {', '.join(words)}")


def one_of(words: Iterable[str]) -> BeforeValidator:
    words = list(words)
    return BeforeValidator(lambda value: match(value, words), json_schema_input_type=choice_of(words))


def choice_of(words: Iterable[str]) -> Any:
    """For the JSON Schema."""
    return Literal[tuple(map(str, words))]


def _verbatim(value: object, limit: int = limits.TEXT_LENGTH) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{quoted(value)} is not text in quotes")
    if len(value) > limit:
        raise ValueError(f"the limit is {limit} characters, and this has {len(value)}")
    if _UNSTORABLE.search(value):
        raise ValueError("text may not hold a null or half of a surrogate pair")
    return value


def _text(value: object) -> str:
    return _verbatim(value).replace("\r\n", "\n").strip()


def _line(value: object) -> str:
    return unicodedata.normalize("NFC", " ".join(_verbatim(value, limits.NAME_LENGTH).split()))


def _name(value: object) -> str:
    if name := _line(value):
        return name
    raise ValueError(f"a name of 1 to {limits.NAME_LENGTH} characters is needed")


def formula_for(box: FormulaField) -> Any:
    """A number, or a formula in quotes. Its value is text."""

    def read(value: object) -> str:
        if isinstance(value, int | Decimal) and not isinstance(value, bool):
            if not box.low <= value <= box.high or value != round(value, 6):
                raise ValueError(f"{quoted(value)} is not a number from {box.low} to {box.high}, with few decimals")
            value = numbers.in_full(value)
        text = box.read(box.to_python(_verbatim(value, limits.FORMULA_LENGTH)))
        if box.required and not text:
            raise ValueError("a number or a formula is needed")
        return text

    described = {"type": ["number", "string"], "minimum": box.low, "maximum": box.high}
    return Annotated[str, BeforeValidator(read), WithJsonSchema({**described, "maxLength": limits.FORMULA_LENGTH})]


def formula_in_a_file(formula: str) -> int | str:
    return int(formula) if re.fullmatch("-?[0-9]+", formula) else formula


def _string(longest: int, **more: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "maxLength": longest, **more})


def at_most(length: int) -> Any:
    return Field(max_length=length, fail_fast=True)


Verbatim = Annotated[str, BeforeValidator(lambda value: _verbatim(value)), _string(limits.TEXT_LENGTH)]
# For what the site puts together itself, such as the summary of a large fight.
LongText = Annotated[str, BeforeValidator(lambda value: _verbatim(value, 20 * limits.TEXT_LENGTH))]
Text = Annotated[str, BeforeValidator(_text), _string(limits.TEXT_LENGTH)]
Line = Annotated[str, BeforeValidator(_line), _string(limits.NAME_LENGTH)]
Name = Annotated[str, BeforeValidator(_name), _string(limits.NAME_LENGTH, pattern=r"\S")]
Points = Annotated[int, Between(0, limits.POINTS)]
Ability = Annotated[int, Between(0, limits.STAT)]
Measure = Annotated[Decimal, Between(Decimal("0.01"), 1000, decimals=2)]
# What play adds up to. These two leave room in their columns for more play.
Tally = Annotated[int, Between(0, 10**9)]
Instant = Annotated[int, Between(-(10**16), 10**16)]
RealTime = Annotated[AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), le=datetime(9000, 1, 1, tzinfo=UTC))]


@cache
def _keys(record: type[BaseModel]) -> dict[str, None]:
    return dict.fromkeys(field.alias or name for name, field in record.model_fields.items())


class Record(BaseModel):
    """An unknown key is an error, since it is most likely a typo. A null is a key left out."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        keys = _keys(cls)
        if not isinstance(data, dict):
            raise ValueError(f"an object in braces is needed, with the keys {', '.join(keys)}")
        known: dict[str, Any] = {}
        for written, value in data.items():
            key = cls.key_for(written)
            if key not in keys:
                hint = "".join(f" (did you mean {near}?)" for near in get_close_matches(key[:50], keys, 1))
                raise ValueError(f"unknown key {quoted(written)}{hint}; the keys are {', '.join(keys)}")
            if key in known:
                raise ValueError(f"{key} is given twice; give it once")
            known[key] = value
        return {key: value for key, value in known.items() if value is not None}

    @classmethod
    def key_for(cls, written: str) -> str:
        return written


class AnyCaseRecord(Record):
    @classmethod
    def key_for(cls, written: str) -> str:
        return next((key for key in cls.model_fields if _folded(key) == _folded(written)), written)
