"""When two names are the same name. Python decides, since SQLite knows the letter case of only A to Z."""

import unicodedata
from collections.abc import Container
from itertools import count
from typing import Any

from django.db import models

from rules import limits


def name_key(name: str) -> str:
    """The same for "Émile" and "émile", and another for "Emile"."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def told_apart(name: str, taken_keys: Container[str]) -> str:
    """The name itself if it is free, and otherwise with a number after it."""
    numbers = count(2)
    candidate = name
    while name_key(candidate) in taken_keys:
        ending = f" ({next(numbers)})"
        candidate = name[: limits.NAME_LENGTH - len(ending)] + ending
    return candidate


class NameKeyField(models.TextField):
    """Holds the `name_key` of the field that `of` names. `save` and `bulk_create` fill it in."""

    def __init__(self, of: str, **kwargs: Any) -> None:
        self.of = of
        super().__init__(**{"editable": False, "default": "", **kwargs})

    def deconstruct(self) -> Any:
        name, path, _, kwargs = super().deconstruct()
        return name, path, [self.of], kwargs

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        key = name_key(getattr(model_instance, self.of))
        setattr(model_instance, self.attname, key)
        return key
