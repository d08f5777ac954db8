"""Skills, items, powers, counters and effects in a file. Their keys are the names of their columns."""

import hashlib
from collections.abc import Sequence
from typing import Any, Self

from pydantic import model_validator

from campaign.refusals import BadValue
from characters import models
from characters.exchange.format.schema_from_model import Amounts, declared_keys
from characters.exchange.format.values import Instant, Line, Name, Record
from characters.models.rows import ROW_KEY, new_row_key
from rules import containers
from rules.actions import Part


class Belonging(Record):
    name: Name

    def columns(self) -> dict[str, Any]:
        return dict(self)


class Skill(declared_keys(models.Skill, required=("kind", "level")), Belonging):  # type: ignore[misc]
    pass


class Power(declared_keys(models.Power), Belonging):  # type: ignore[misc]
    pass


def powers_from_text(powers: Any) -> Any:
    """An earlier file has one text for all of a hero's powers."""
    if not isinstance(powers, str):
        return powers
    return [{"name": "Powers", "text": powers}] if powers.strip() else []


class Item(declared_keys(models.Item, required=("weight",)), Belonging):  # type: ignore[misc]
    key: Line = ""

    def columns(self) -> dict[str, Any]:
        key = row_key(self.key) if self.key else new_row_key()
        return {**dict(self), "key": key, "inside": self.inside and row_key(self.inside)}

    @model_validator(mode="after")
    def _armour_covers_something(self) -> Self:
        if self.protection and not self.covers:
            raise ValueError(f"covers: list the parts that it protects, out of {', '.join(Part)}")
        return self


def row_key(label: str) -> str:
    """A file may label a container with any word."""
    return label if ROW_KEY.fullmatch(label) else hashlib.sha256(label.encode()).hexdigest()[:12]


def check_containers(items: Sequence[Item]) -> None:
    """Raises ValueError unless one holder's items fit inside each other as they say."""
    keys = set()
    for item in items:
        if item.key and item.key in keys:
            raise ValueError(f"items: {item.name} has the same key as an earlier item")
        keys.add(item.key)
    if problems := containers.problems(items):
        raise ValueError(f"items: {next(iter(problems.values()))}")


class Counter(declared_keys(models.Counter), Belonging):  # type: ignore[misc]
    @model_validator(mode="after")
    def _within_its_maximum(self) -> Self:
        try:
            models.Counter(**{name: getattr(self, name) for name in Counter.model_fields}).check_bounds()
        except BadValue as problem:
            raise ValueError(f"{problem.name}: {problem}") from problem
        return self


class Effect(Belonging):
    amounts: Amounts = {}
    ends_at: Instant | None = None
    secret: bool = False


# By the name that both a file and a character give to the list.
BELONGINGS: dict[str, tuple[type[Belonging], Any]] = {
    "skills": (Skill, models.Skill),
    "items": (Item, models.Item),
    "powers": (Power, models.Power),
    "counters": (Counter, models.Counter),
    "effects": (Effect, models.Effect),
}
