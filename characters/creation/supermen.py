from decimal import Decimal
from typing import Any

from django import forms

from characters.creation.forms import Creation, method_field
from characters.editor.character_forms import height_field
from characters.sheet.systems import ABILITIES
from rules.dice import Dice
from rules.energion.creation import Method
from rules.supermen.character import roll_abilities

METHODS = {
    Method.ROLLED: "Rolled: 3d6, and 4d6 for Newoen. Willpower, Build and height are typed in",
    Method.TYPED: "Typed in: the character exists on paper",
}


class SupermenCreation(Creation):
    stat_names = ABILITIES

    method = method_field(METHODS, widget=forms.RadioSelect)
    height = height_field()

    def prepare(self) -> None:
        self.fields["height"].initial = Decimal("1.75")

    def unrolled_stats(self) -> dict[str, int]:
        return dict.fromkeys(ABILITIES, 10) | {"newoen": 14, "build": 28}

    def roll_stats(self, dice: Dice) -> tuple[dict[str, int], int]:
        return roll_abilities(dice), 0

    def problems(self) -> dict[str, str]:
        rolled = self.stat_roll.stats if self.stat_roll else {}
        return {key: f"This was rolled as {value}." for key, value in rolled.items() if self.stats[key] != value}

    def columns(self) -> dict[str, Any]:
        return {"height": self.chosen("height")}
