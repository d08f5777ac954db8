"""The lines of a sheet."""

import secrets
import uuid
from decimal import Decimal
from fractions import Fraction

from django.db import models

from campaign.models import Campaign
from characters.models.character import Character
from rules import effects, items, limits, skills
from rules.actions import DamageType, Part
from rules.play.saved import SavedRoll

ONE_HOLDER = models.Q(character__isnull=True) ^ models.Q(stash__isnull=True)


def new_row_key() -> str:
    return secrets.token_hex(6)


class Row(models.Model):
    """A line of a sheet. A form knows it by `key` from before it is saved, so a repeated save adds it once."""

    key = models.CharField(max_length=12, default=new_row_key)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    chance = models.PositiveSmallIntegerField(null=True, blank=True)
    damage = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    damage_type = models.CharField(max_length=20, default=DamageType.BLUDGEONING.value)
    penetration = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["character", "key"], name="one_%(class)s_for_a_key")]

    def __str__(self) -> str:
        return self.name

    @property
    def roll(self) -> SavedRoll | None:
        if self.chance is None and not self.damage:
            return None
        return SavedRoll(self.chance, self.damage, DamageType(self.damage_type), self.penetration)


class Skill(Row):
    character = models.ForeignKey(Character, models.CASCADE, related_name="skills")
    kind = models.CharField(max_length=20, default=skills.SkillKind.OTHER.value)
    level = models.PositiveSmallIntegerField(default=0)

    @property
    def rules(self) -> skills.Skill:
        return skills.Skill(self.name, skills.SkillKind(self.kind), self.level, self.roll)


class Item(Row):
    """It belongs to a character, or lies in a campaign's stash."""

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="items")
    stash = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="items")
    weight = models.DecimalField(max_digits=13, decimal_places=limits.WEIGHT_DECIMALS, default=Decimal(0))
    quantity = models.PositiveIntegerField(default=1)
    carried = models.BooleanField(default=True)
    encumbrance_factor = models.DecimalField(max_digits=3, decimal_places=2, null=True, blank=True)
    maneuver_factor = models.PositiveSmallIntegerField(default=100)
    worn = models.BooleanField(default=False)
    protection = models.PositiveIntegerField(default=0)
    covers = models.JSONField(default=list, help_text="The keys of the parts that it protects when worn.")

    class Meta(Row.Meta):
        constraints = [
            *Row.Meta.constraints,
            models.CheckConstraint(condition=ONE_HOLDER, name="an_item_has_one_holder"),
        ]

    @property
    def rules(self) -> items.Item:
        return items.Item(
            self.name,
            Fraction(self.weight),
            self.quantity,
            self.carried,
            Fraction(self.encumbrance_factor) if self.encumbrance_factor else None,
            self.maneuver_factor,
            worn=self.worn,
            protection=self.protection,
            covers=tuple(map(Part, self.covers)),
            roll=self.roll,
        )


class Counter(models.Model):
    """Coins, arrows, spell points. Like an item, it belongs to a character or lies in the stash."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="counters")
    stash = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="counters")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    value = models.PositiveIntegerField(default=0)
    maximum = models.PositiveIntegerField(null=True, blank=True)
    refills = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]
        constraints = [models.CheckConstraint(condition=ONE_HOLDER, name="a_counter_has_one_holder")]

    def __str__(self) -> str:
        return self.name

    @property
    def room(self) -> int:
        return (limits.COUNTER if self.maximum is None else self.maximum) - self.value


class EffectQuerySet(models.QuerySet["Effect"]):
    def in_force(self) -> "EffectQuerySet":
        return self.filter(models.Q(ends_at=None) | models.Q(ends_at__gt=models.F("character__campaign__clock")))


class Effect(models.Model):
    """It is kept after its end, so that putting the clock back puts it in force again."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="effects")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    amounts = models.JSONField(default=dict, help_text="What it adds, as decimal text, by the key of a stat or figure.")
    ends_at = models.BigIntegerField(null=True, blank=True)
    secret = models.BooleanField(default=False)

    objects = EffectQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> effects.Effect:
        changes = tuple(effects.Change(target, Fraction(amount)) for target, amount in self.amounts.items())
        return effects.Effect(self.name, changes, self.ends_at)
