from decimal import Decimal

from django import forms

from characters.creation.starting_point import StartingPoint, Stats
from characters.models.character import height_box
from rules.dice import Dice
from rules.energion.creation import Method
from rules.supermen.character import roll_abilities


class SupermenStart(StartingPoint):
    METHODS = {
        Method.ROLLED: "Rolled: 3d6, and 4d6 for Newoen. Willpower, Build and height are typed in",
        **StartingPoint.METHODS,
    }

    @classmethod
    def column_boxes(cls) -> dict[str, forms.Field]:
        return {"height": height_box(initial=Decimal("1.75"))}

    def unrolled_stats(self) -> Stats:
        return dict.fromkeys(super().unrolled_stats(), 10) | {"newoen": 14, "build": 28}

    def roll(self, dice: Dice) -> tuple[Stats, int]:
        return roll_abilities(dice), 0
