"""Where typed words are masked: as they leave the database, so that no view, template or file has to remember.

A column that holds such words is one of the `Masked` fields. Inside `masked_by`, which every request is, it reads as
its reader may know it. An operation reads and writes the true words, and what it hands back is masked in turn.
`characters.masks` knows which words are secret.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, is_dataclass
from typing import Any, Protocol, TypeVar

from django.db import models
from django.dispatch import Signal

from rules.effects import OF_ONE_ROLL, with_roll
from rules.formulas.renaming import skills_in, with_skills
from rules.health import Refused

Result = TypeVar("Result")

# Wherever a value goes by one of these names, it is a line just as someone typed it.
TYPED = frozenset({"name", "cause", "reason", "title", "disability", "paid_with", "price_in", "effect_name"})
# And these are put together from such lines and the rules' own words.
QUOTING = frozenset({"text", "sentence", "working", "formula", "note", "armour"})
# In these, the typed lines are the names of skills, as in Level[Bow].
FORMULAS = frozenset({"chance", "damage", "dice", "healing", "cost", "lasts", "next_level_cost"})

# Sent with `campaign` and `lines`, inside the operation.
typed_by_a_player = Signal()


class Masks(Protocol):
    def apply(self, text: str, *, quoting: bool = False, just_typed: frozenset[str] = frozenset()) -> str: ...


@dataclass
class _Reading:
    find_mask: Callable[[], Masks | None]
    mask: Masks | None = None
    is_paused: bool = False


_reading: ContextVar[_Reading | None] = ContextVar("reading", default=None)


@contextmanager
def masked_by(find_mask: Callable[[], Masks | None]) -> Iterator[None]:
    """`find_mask` is asked only once there is something to mask, and again for as long as it has no answer."""
    token = _reading.set(_Reading(find_mask))
    try:
        yield
    finally:
        _reading.reset(token)


@contextmanager
def true_words(just_typed: frozenset[str] = frozenset()) -> Iterator[None]:
    """For an operation. The message of its refusal is masked on the way out."""
    reading = _reading.get()
    if reading is None or reading.is_paused:
        yield
        return
    reading.is_paused = True
    try:
        yield
    except Refused as refusal:
        if mask := _mask():
            refusal.args = (mask.apply(str(refusal), quoting=True, just_typed=just_typed),)
        raise
    finally:
        # The operation may have changed what is secret.
        reading.is_paused = False
        reading.mask = None


def as_shown(text: str, *, quoting: bool = False) -> str:
    """What the person who is asking would read, also inside an operation."""
    mask = _mask() if text else None
    return mask.apply(text, quoting=quoting) if mask else text


def formula_as_shown(formula: str) -> str:
    """Its skills are masked just as their own rows are, so that it still finds them."""
    return with_skills(formula, as_shown)


def _amounts_as_shown(amounts: Mapping[str, str]) -> dict[str, str]:
    return {with_roll(target, as_shown): formula_as_shown(formula) for target, formula in amounts.items()}


def column_as_shown(name: str, value: Any) -> Any:
    if isinstance(value, dict) and name == "effect":
        return _amounts_as_shown(value)
    if isinstance(value, str) and name in FORMULAS:
        return formula_as_shown(value)
    return as_shown(value) if isinstance(value, str) and name in TYPED else value


def handed_back(result: Result) -> Result:
    """What an operation returns, as if its rows had been read afterwards."""
    if isinstance(result, models.Model) and is_masking():
        for field in result._meta.concrete_fields:
            if isinstance(field, _Masked) and field.attname in vars(result):
                setattr(result, field.attname, field.masked(getattr(result, field.attname)))
    elif isinstance(result, list | tuple):
        for each in result:
            handed_back(each)
    return result


def lines_in(value: Any, name: str = "") -> Iterator[str]:
    """The typed lines among an operation's values, however deep they lie."""
    if isinstance(value, str):
        if name in TYPED and value:
            yield value
        elif name in FORMULAS:
            # The operation refuses one that cannot be read.
            with suppress(Refused):
                yield from skills_in(value)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from lines_in(each)
    elif isinstance(value, Mapping) and name == "effect" and "seen" not in value:
        for target, amount in value.items():
            if named := OF_ONE_ROLL.fullmatch(target):
                yield named[2]
            yield from lines_in(amount, "chance")
    elif isinstance(value, Mapping):
        for key, each in value.items():
            # An edit of a name holds the new one as its `value`.
            yield from lines_in(each, name if key == "value" else key)
    elif is_dataclass(value) and not isinstance(value, type):
        yield from lines_in({key: getattr(value, key) for key in value.__dataclass_fields__}, name)


def _mask() -> Masks | None:
    reading = _reading.get()
    if reading and reading.mask is None:
        reading.mask = reading.find_mask()
    return reading.mask if reading else None


def is_masking() -> bool:
    reading = _reading.get()
    return reading is not None and not reading.is_paused and _mask() is not None


class _Masked(models.Field):
    def masked(self, value: Any) -> Any:
        raise NotImplementedError

    def get_db_converters(self, connection: Any) -> list[Any]:
        """Django asks once for each query, so the many cells that need no mask cost nothing."""
        masking = [lambda value, *_: value and self.masked(value)] if is_masking() else []
        return [*super().get_db_converters(connection), *masking]

    def as_read(self, value: Any) -> Any:
        """For a value of this column that was kept somewhere else."""
        return self.masked(value) if value and is_masking() else value

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        if is_masking():
            raise RuntimeError(f"Only an operation may save {self}: what was read outside one may be masked.")
        return super().pre_save(model_instance, add)

    def deconstruct(self) -> Any:
        """It is stored like Django's own field, and migrations know it as that."""
        name, _, args, kwargs = super().deconstruct()
        return name, f"django.db.models.{self.get_internal_type()}", args, kwargs


class MaskedCharField(_Masked, models.CharField):
    """One typed line."""

    def masked(self, value: str) -> str:
        return as_shown(value)


class MaskedTextField(_Masked, models.TextField):
    """A text that quotes typed lines."""

    def masked(self, value: str) -> str:
        return as_shown(value, quoting=True)


class MaskedFormulaField(_Masked, models.CharField):
    def masked(self, value: str) -> str:
        return formula_as_shown(value)


class MaskedJSONField(_Masked, models.JSONField):
    """JSON that may name a hidden character. Its words are under the keys in `TYPED` and `QUOTING`."""

    def masked(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: self.masked(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [self.masked(each, key) for each in value]
        if isinstance(value, str) and (key in TYPED or key in QUOTING):
            # A roll's title and a term's name may have words of the rules around them.
            return as_shown(value, quoting=key not in ("cause", "reason"))
        return value


class MaskedAmountsField(MaskedJSONField):
    """An effect's amounts. Each of its values is a formula."""

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        """A roster reads hundreds of rows, nearly all of which have none."""
        return {} if value == "{}" else super().from_db_value(value, expression, connection)

    def masked(self, value: Any, key: str = "") -> Any:
        return _amounts_as_shown(value)
