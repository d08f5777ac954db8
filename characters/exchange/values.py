"""The kinds of value that a character file holds. Each says what is allowed when it refuses one."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, GetCoreSchemaHandler, model_validator
from pydantic_core import core_schema

from rules import limits, numbers


def quoted(value: object) -> str:
    text = str(value) if isinstance(value, Decimal) else repr(value)
    return text if len(text) <= 40 else text[:39] + "…"


@dataclass(frozen=True)
class Between:
    low: int | Decimal
    high: int
    decimals: int = 0
    step: int | None = None

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_before_validator_function(self.read, handler(source))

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
        kind = f"a number with at most {self.decimals} decimals" if self.decimals else "a whole number"
        kind = f"a multiple of {self.step}" if self.step else kind
        raise ValueError(f"{quoted(value)} is not {kind} from {self.low} to {self.high}")


def _folded(word: str) -> str:
    return " ".join(word.replace("_", " ").split()).casefold()


def match(value: object, words: Iterable[str]) -> str:
    """In any letter case, and with spaces for underscores."""
    words = list(words)
    for word in words:
        if isinstance(value, str) and _folded(value) == _folded(word):
            return word
    raise ValueError(f"{quoted(value)} is not one of {', '.join(words)}")


def one_of(words: Iterable[str]) -> BeforeValidator:
    words = list(words)
    return BeforeValidator(lambda value: match(value, words))


def _text(value: object, limit: int = limits.TEXT_LENGTH) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{quoted(value)} is not text in quotes")
    if len(value) > limit:
        raise ValueError(f"the limit is {limit} characters, and this has {len(value)}")
    if "\0" in value or any("\ud800" <= char <= "\udfff" for char in value):
        raise ValueError("text may not hold a null or half of a surrogate pair")
    return value.replace("\r\n", "\n").strip()


def _line(value: object) -> str:
    return unicodedata.normalize("NFC", " ".join(_text(value, limits.NAME_LENGTH).split()))


def _name(value: object) -> str:
    if name := _line(value):
        return name
    raise ValueError(f"a name of 1 to {limits.NAME_LENGTH} characters is needed")


Text = Annotated[str, BeforeValidator(lambda value: _text(value))]
Line = Annotated[str, BeforeValidator(_line)]
Name = Annotated[str, BeforeValidator(_name)]
Points = Annotated[int, Between(0, limits.POINTS)]


class Record(BaseModel):
    """An unknown key is an error, since it is most likely a typo. A null is a key left out."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError(f"an object in braces is needed, with the keys {', '.join(cls.model_fields)}")
        known: dict[str, Any] = {}
        for written, value in data.items():
            key = cls.key_for(written)
            if key not in cls.model_fields:
                hint = "".join(f" (did you mean {near}?)" for near in get_close_matches(key[:50], cls.model_fields, 1))
                raise ValueError(f"unknown key {quoted(written)}{hint}; the keys are {', '.join(cls.model_fields)}")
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
