"""Skills and items: the lines that a sheet's editor adds and removes."""

import re
import secrets
import uuid
from collections.abc import Hashable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar

from django import forms
from django.db import models

from campaign.forms.fields import DiceField, FormulaField, MaskedLineField, NumberField
from campaign.masking import MaskedCharField, MaskedFormulaField
from campaign.models import Campaign
from characters.models.character import Character
from characters.models.declarations import Player, declared
from rules import items, limits, skills
from rules.actions import DamageType, Part
from rules.numbers import in_full
from rules.play.saved import SavedRoll

ROW_KEY = re.compile("[0-9a-f]{12}")
ONE_HOLDER = models.Q(character__isnull=True) ^ models.Q(stash__isnull=True)
FORMULA_COLUMNS = ("chance", "damage")
_ROLL = ("chance", "damage", "damage_type", "penetration")


class RowKeyField(forms.RegexField):
    """Names another row of the same sheet by its key, so that row need not be saved yet."""

    def __init__(self, **options: Any) -> None:
        super().__init__(rf"\A{ROW_KEY.pattern}\Z", required=False, **options)


def new_row_key() -> str:
    return secrets.token_hex(6)


def _saved_roll(chance: str, damage: str, type: str, penetration: int) -> SavedRoll | None:
    return SavedRoll(chance, damage, DamageType(type), penetration) if chance or damage else None


def _shared_rules(kind: type["Row"], columns: Iterable[Any]) -> Any:
    """A roster or a fight reads the same hundreds of rows after every hit. Their rules are frozen, so they are kept."""
    return _rules(kind, *[tuple(each) if type(each) is list else each for each in columns])


@lru_cache(maxsize=8192)
def _rules(kind: type["Row"], *columns: Hashable) -> Any:
    return kind.rules_from(*columns)


class Row(models.Model):
    """A line of a sheet. A form knows it by `key` from before it is saved, so a repeated save adds it once."""

    FOR_THE_RULES: ClassVar[tuple[str, ...]]
    MOST_ON_A_SHEET: ClassVar[int]
    # To change a column, a player needs this right as well as the column's own.
    PLAYER: ClassVar[Player]

    key = models.CharField(max_length=12, default=new_row_key)
    name = declared(MaskedCharField(max_length=limits.NAME_LENGTH), MaskedLineField(), Player.CHANGES)
    chance = declared(
        MaskedFormulaField(max_length=limits.FORMULA_LENGTH, blank=True),
        FormulaField(
            0,
            limits.CHANCE,
            required=False,
            label="Chance, %",
            help_text="A number, or a formula such as 40 + 5 * Level[Bow]. Wounds come off it by themselves.",
        ),
        Player.CHANGES_UNTIL_APPROVED,
    )
    damage = declared(
        MaskedFormulaField(max_length=limits.FORMULA_LENGTH, blank=True),
        DiceField(required=False, label="Damage dice", help_text="For a weapon, such as 2d6+1 or 2d6 + STBonus / 20."),
        Player.CHANGES_UNTIL_APPROVED,
    )
    damage_type = declared(
        models.CharField(max_length=20, default=DamageType.BLUDGEONING.value),
        forms.ChoiceField(choices=[(each.value, each.capitalize()) for each in DamageType]),
        Player.CHANGES_UNTIL_APPROVED,
    )
    penetration = declared(
        models.PositiveSmallIntegerField(default=0),
        NumberField(0, limits.STAT, help_text="Fist or club 0, bow 1, crossbow 2, longbow or battle axe 3."),
        Player.CHANGES_UNTIL_APPROVED,
    )

    class Meta:
        abstract = True
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["character", "key"], name="one_%(class)s_for_a_key")]

    def __str__(self) -> str:
        return self.name

    @property
    def summary(self) -> str:
        raise NotImplementedError

    def problems(self) -> dict[str, str]:
        """What is wrong with its columns taken together, by column."""
        return {}

    @property
    def roll(self) -> SavedRoll | None:
        return _saved_roll(self.chance, self.damage, self.damage_type, self.penetration)

    @property
    def rules(self) -> Any:
        return _shared_rules(type(self), (getattr(self, column) for column in self.FOR_THE_RULES))

    @staticmethod
    def rules_from(*columns: Any) -> Any:
        raise NotImplementedError

    @classmethod
    def rules_of(cls, characters: list[Character]) -> dict[uuid.UUID, list[Any]]:
        """By character. A roster reads hundreds of rows, and needs none of them as a model."""
        found: dict[uuid.UUID, list[Any]] = {character.pk: [] for character in characters}
        rows: models.QuerySet[Any] = cls._default_manager.all()
        rows = rows.filter(character__in=found).order_by().values_list("pk", "character", *cls.FOR_THE_RULES)
        for _, pk, *columns in sorted(rows):
            found[pk].append(_shared_rules(cls, columns))
        return found


class Skill(Row):
    character = models.ForeignKey(Character, models.CASCADE, related_name="skills")
    kind = declared(
        models.CharField(max_length=20, default=skills.SkillKind.OTHER.value),
        forms.ChoiceField(choices=[(each.value, each.capitalize()) for each in skills.SkillKind]),
        Player.CHANGES,
    )
    level = declared(models.PositiveSmallIntegerField(default=0), NumberField(0, limits.SKILL_LEVEL), Player.CHANGES)

    MOST_ON_A_SHEET = limits.SKILLS
    PLAYER = Player.CHANGES_UNTIL_APPROVED
    FOR_THE_RULES = ("name", "kind", "level", *_ROLL)

    @property
    def summary(self) -> str:
        return f"{self.kind}, level {self.level}"

    @staticmethod
    def rules_from(*columns: Any) -> skills.Skill:
        name, kind, level, *roll = columns
        return skills.Skill(name, skills.SkillKind(kind), level, _saved_roll(*roll))


class Item(Row):
    """A piece of gear. It belongs to a character, or lies in a campaign's stash."""

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="items")
    stash = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="items")
    weight = declared(
        models.DecimalField(max_digits=13, decimal_places=limits.WEIGHT_DECIMALS, default=Decimal(0)),
        NumberField(0, limits.WEIGHT, decimals=limits.WEIGHT_DECIMALS, label="Weight, kg"),
        Player.CHANGES,
    )
    quantity = declared(models.PositiveIntegerField(default=1), NumberField(0, limits.QUANTITY), Player.CHANGES)
    carried = declared(models.BooleanField(default=True), forms.BooleanField(required=False), Player.CHANGES)
    inside = declared(
        models.CharField(max_length=12, blank=True, help_text="The key of the item that holds it."),
        RowKeyField(error_messages={"invalid": "Choose one of the other items."}),
        Player.CHANGES,
    )
    encumbrance_factor = declared(
        models.DecimalField(max_digits=3, decimal_places=2, null=True, blank=True),
        NumberField(1, 5, decimals=2, required=False, label="Factor"),
        Player.CHANGES,
    )
    maneuver_factor = declared(
        models.PositiveSmallIntegerField(default=100),
        NumberField(0, 100, in_tens=True, label="Maneuver %"),
        Player.CHANGES,
    )
    worn = declared(
        models.BooleanField(default=False),
        forms.BooleanField(required=False, help_text="Armour protects only while it is worn and carried."),
        Player.CHANGES,
    )
    protection = declared(
        models.PositiveIntegerField(default=0),
        NumberField(0, limits.POINTS, help_text="Points taken off a hit before VP (house)."),
        Player.CHANGES_UNTIL_APPROVED,
    )
    covers = declared(
        models.JSONField(default=list, help_text="The keys of the parts that it protects when worn."),
        forms.MultipleChoiceField(
            required=False, choices=[(part.value, part.label) for part in Part], widget=forms.CheckboxSelectMultiple
        ),
        Player.CHANGES_UNTIL_APPROVED,
    )

    class Meta(Row.Meta):
        constraints = [
            *Row.Meta.constraints,
            models.CheckConstraint(condition=ONE_HOLDER, name="an_item_has_one_holder"),
        ]

    MOST_ON_A_SHEET = limits.ITEMS
    PLAYER = Player.CHANGES
    FOR_THE_RULES = (
        "key",
        "inside",
        "name",
        "weight",
        "quantity",
        "carried",
        "encumbrance_factor",
        "maneuver_factor",
        "worn",
        "protection",
        "covers",
        *_ROLL,
    )

    @property
    def summary(self) -> str:
        return f"{self.quantity} × {in_full(self.weight)} kg"

    def problems(self) -> dict[str, str]:
        return {"covers": "Tick the parts that it protects."} if self.protection and not self.covers else {}

    @staticmethod
    def rules_from(*columns: Any) -> items.Item:
        key, inside, name, weight, quantity, carried, factor, maneuver, worn, protection, covers, *roll = columns
        return items.Item(
            name,
            Fraction(weight),
            quantity,
            carried,
            Fraction(factor) if factor else None,
            maneuver,
            worn=worn,
            protection=protection,
            covers=tuple(map(Part, covers)),
            roll=_saved_roll(*roll),
            key=key,
            inside=inside,
        )
