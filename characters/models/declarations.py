"""A column of a character, skill or item is declared once, on its model.

The sheet's form, the checks on saving, the log of changes, and the character and campaign files all follow from that.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any, TypeVar

from django import forms
from django.db import models
from django.forms.utils import pretty_name

from rules.rulesets import Ruleset

Column = TypeVar("Column", bound=models.Field)


class Player(Enum):
    """What a character's own player may do with a field. A GM may do everything."""

    NEVER_SEES = auto()
    # It shows in their figures and their file. Only a GM has its box, and sees its changes.
    KNOWS = auto()
    # After that their change is a proposal, unless the campaign allows more.
    CHANGES_UNTIL_APPROVED = auto()
    CHANGES = auto()


@dataclass(frozen=True)
class Declaration:
    """All that is said of a field besides its column.

    `box` is its form field, which holds its bounds, label and help. `only_in` is empty if every game has it.
    """

    box: forms.Field
    player: Player = Player.NEVER_SEES
    only_in: tuple[Ruleset, ...] = ()
    on_the_sheet: bool = True

    @property
    def is_secret(self) -> bool:
        return self.player is Player.NEVER_SEES

    @property
    def is_for_gms(self) -> bool:
        return self.player in (Player.NEVER_SEES, Player.KNOWS)

    def is_in(self, ruleset: Ruleset) -> bool:
        """Rulesets that differ only in their wounds have the same fields."""
        return not self.only_in or any(each.characters == ruleset.characters for each in self.only_in)

    def label(self, name: str) -> str:
        return str(self.box.label or pretty_name(name))


def declared(column: Column, box: forms.Field, player: Player = Player.NEVER_SEES, **more: Any) -> Column:
    """The model field, which holds the default, with its `Declaration` attached. It is secret unless it says not."""
    column.declaration = Declaration(box, player, **more)  # type: ignore[attr-defined]
    return column


@cache
def declarations(model: type[models.Model]) -> dict[str, Declaration]:
    return {field.name: field.declaration for field in model._meta.fields if hasattr(field, "declaration")}
