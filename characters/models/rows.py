"""The lines of a sheet."""

import secrets
from decimal import Decimal
from fractions import Fraction

from django.db import models

from characters.models.character import Character
from rules import limits
from rules.energion import character as energion


def new_row_key() -> str:
    return secrets.token_hex(6)


class Row(models.Model):
    """A line of a sheet. A form knows it by `key` from before it is saved, so a repeated save adds it once."""

    key = models.CharField(max_length=12, default=new_row_key)
    name = models.CharField(max_length=limits.NAME_LENGTH)

    class Meta:
        abstract = True
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["character", "key"], name="one_%(class)s_for_a_key")]

    def __str__(self) -> str:
        return self.name


class Skill(Row):
    character = models.ForeignKey(Character, models.CASCADE, related_name="skills")
    kind = models.CharField(max_length=20, default=energion.SkillKind.OTHER.value)
    level = models.PositiveSmallIntegerField(default=0)

    @property
    def rules(self) -> energion.Skill:
        return energion.Skill(self.name, energion.SkillKind(self.kind), self.level)


class Item(Row):
    character = models.ForeignKey(Character, models.CASCADE, related_name="items")
    weight = models.DecimalField(max_digits=13, decimal_places=limits.WEIGHT_DECIMALS, default=Decimal(0))
    quantity = models.PositiveIntegerField(default=1)
    carried = models.BooleanField(default=True)
    encumbrance_factor = models.DecimalField(max_digits=3, decimal_places=2, null=True, blank=True)
    maneuver_factor = models.PositiveSmallIntegerField(default=100)

    @property
    def rules(self) -> energion.Item:
        factor = Fraction(self.encumbrance_factor) if self.encumbrance_factor else None
        weight = Fraction(self.weight)
        return energion.Item(self.name, weight, self.quantity, self.carried, factor, self.maneuver_factor)
