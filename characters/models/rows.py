"""Skills, items and powers: the lines that a sheet's editor adds and removes."""

import re
import secrets
import uuid
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar

from django import forms
from django.db import models

from campaign.direct import values_with
from campaign.forms.amounts import AmountsField
from campaign.forms.fields import DiceField, FormulaField, MaskedLineField, NumberField, UnmaskedTextField
from campaign.masking import MaskedAmountsField, MaskedCharField, MaskedFormulaField
from campaign.models import Campaign
from campaign.recording import Recorded
from characters.models.character import Character
from characters.models.declarations import Player, declared
from rules import calendar, items, limits, powers, skills
from rules.actions import DamageType, Part
from rules.formulas.checks import check_names, is_a_target, known_names
from rules.formulas.tree import FormulaError
from rules.house import HouseRules
from rules.numbers import show_weight
from rules.play.requests import Avoidance, Limbs
from rules.play.saved import Reach, Use
from rules.rulesets import Ruleset

ROW_KEY = re.compile("[0-9a-f]{12}")
USUAL_COIN = "Coins"
ONE_HOLDER = models.Q(character__isnull=True) ^ models.Q(stash__isnull=True)
_FREEZERS: dict[type, Any] = {list: tuple, dict: lambda amounts: tuple(amounts.items())}
# In the order of `Use`.
USE_COLUMNS = (
    *("chance", "damage", "damage_type", "penetration", "healing", "cost", "paid_with"),
    *("effect", "effect_name", "lasts", "lasts_unit", "reach", "avoidance", "limbs"),
)


class RowKeyField(forms.RegexField):
    """Names another row of the same sheet by its key, so that row need not be saved yet."""

    def __init__(self, **options: Any) -> None:
        super().__init__(rf"\A{ROW_KEY.pattern}\Z", required=False, **options)


def new_row_key() -> str:
    return secrets.token_hex(6)


def _use(name: str, *columns: Any) -> Use | None:
    """`columns` are the `USE_COLUMNS`, frozen. What is paid with is paid once, unless a cost is given."""
    typed = Use(*columns)
    has_a_result = typed.damage or typed.healing or typed.effect or typed.effect_name
    if not (typed.chance or has_a_result or typed.cost or typed.paid_with):
        return None
    return replace(
        typed,
        type=DamageType(typed.type),
        cost=typed.cost or ("1" if typed.paid_with else ""),
        # The two databases keep a mapping in different orders.
        effect=tuple(sorted(typed.effect, key=lambda each: each[0].lower())),
        effect_name=typed.effect_name or (name if typed.effect else ""),
        reach=Reach(typed.reach),
        avoidance=Avoidance(typed.avoidance) if typed.avoidance else None,
        limbs=Limbs(typed.limbs) if typed.limbs else None,
    )


def frozen(columns: Iterable[Any]) -> tuple[Any, ...]:
    """A row's values, fit to be a cache's key."""
    return tuple([_FREEZERS[type(each)](each) if type(each) in _FREEZERS else each for each in columns])


def _shared_rules(kind: type["Row"], columns: Iterable[Any]) -> Any:
    """A roster or a fight reads the same hundreds of rows after every hit. Their rules are frozen, so they are kept."""
    return _rules(kind, *frozen(columns))


def _formula(box: FormulaField) -> MaskedFormulaField:
    column = MaskedFormulaField(max_length=limits.FORMULA_LENGTH, blank=True)
    return declared(column, box, Player.CHANGES_UNTIL_APPROVED)


def _line(**box: Any) -> MaskedCharField:
    column = MaskedCharField(max_length=limits.NAME_LENGTH, blank=True)
    return declared(column, MaskedLineField(required=False, **box), Player.CHANGES_UNTIL_APPROVED)


def _choice(choices: Mapping[str, str], default: str, **box: Any) -> "models.CharField[str, str]":
    field = forms.ChoiceField(choices=list(choices.items()), required=bool(default), **box)
    return declared(models.CharField(max_length=20, default=default), field, Player.CHANGES_UNTIL_APPROVED)


@lru_cache(maxsize=8192)
def _rules(kind: type["Row"], *columns: Hashable) -> Any:
    return kind.rules_from(*columns)


class Row(Recorded):
    """A line of a sheet. A form knows it by `key` from before it is saved, so a repeated save adds it once."""

    # Its id is recorded, since that gives its place in the list.
    NOT_RECORDED = ("stash", "source", "copied")
    FOR_THE_RULES: ClassVar[tuple[str, ...]]
    MOST_ON_A_SHEET: ClassVar[int]
    FORMULA_COLUMNS: ClassVar[tuple[str, ...]] = ("chance", "damage", "healing", "cost", "lasts")
    # To change a column, a player needs this right as well as the column's own.
    PLAYER: ClassVar[Player]

    key = models.CharField(max_length=12, default=new_row_key)
    name = declared(MaskedCharField(max_length=limits.NAME_LENGTH), MaskedLineField(), Player.CHANGES)
    text = declared(
        models.TextField(blank=True),
        UnmaskedTextField(label="Description", widget=forms.Textarea({"rows": 2})),
        Player.CHANGES,
    )
    chance = _formula(
        FormulaField(
            0,
            limits.CHANCE,
            required=False,
            label="Chance, %",
            help_text="A number, or a formula such as 40 + 5 * Level[Bow]. Wounds come off it by themselves.",
        )
    )
    damage = _formula(
        DiceField(required=False, label="Damage dice", help_text="For a weapon, such as 2d6+1 or 2d6 + Level[Bow].")
    )
    damage_type = _choice({each.value: each.capitalize() for each in DamageType}, DamageType.BLUDGEONING.value)
    penetration = declared(
        models.PositiveSmallIntegerField(default=0),
        NumberField(0, limits.STAT, help_text="Fist or club 0, bow 1, crossbow 2, longbow or battle axe 3."),
        Player.CHANGES_UNTIL_APPROVED,
    )
    healing = _formula(DiceField(required=False, label="Healing dice", help_text="Such as 2d4."))
    cost = _formula(FormulaField(0, required=False, help_text="Paid even if it fails."))
    paid_with = _line(
        widget=forms.TextInput({"data-formula": "payer", "placeholder": "EP", "autocomplete": "off"}),
        help_text="A counter or an item, even this one.",
    )
    effect = declared(
        MaskedAmountsField(default=dict, help_text="As an effect's `amounts`."),
        AmountsField(required=False, label="Its effect adds to"),
        Player.CHANGES_UNTIL_APPROVED,
    )
    effect_name = _line(label="Effect's name", help_text="A name alone is a condition, such as Asleep.")
    lasts = _formula(FormulaField(1, required=False, help_text="Empty is until it is ended."))
    lasts_unit = _choice({unit: unit for unit in calendar.UNITS}, "rounds", label="Unit")
    reach = _choice({"target": "A target", "self": "Its user", "area": "An area"}, Reach.TARGET.value, label="Works on")
    avoidance = _choice({"": "None", **{each.value: each.capitalize() for each in Avoidance}}, "")
    limbs = _choice(
        {"": "As usual", **{each.value: each.label for each in Limbs}},
        "",
        label="Limbs needed",
        help_text="As usual, a weapon or a combat skill needs the weapon arm, and a physical skill the legs.",
    )
    source = models.UUIDField(null=True, blank=True, help_text="The library entry that it was copied from.")
    copied = models.JSONField(null=True, blank=True, help_text="That entry's values when they were last copied.")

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
        if self.lasts and not (self.effect or self.effect_name):
            return {"lasts": "Name the effect that lasts, or choose what it adds to."}
        return {}

    @property
    def formulas(self) -> list[tuple[str, str]]:
        """Each that is not blank, after its column."""
        own = ((column, getattr(self, column)) for column in self.FORMULA_COLUMNS)
        return [each for each in (*own, *(("effect", amount) for amount in self.effect.values())) if each[1]]

    def unknown_names(self, ruleset: Ruleset, house: HouseRules) -> dict[str, str]:
        """Why a formula, or a target of its effect, means nothing in such a campaign, by column."""
        problems = {}
        for column, formula in self.formulas:
            try:
                check_names(formula, known_names(ruleset, house), has_a_level=hasattr(self, "level"))
            except FormulaError as error:
                problems[column] = f"{formula}: {error}" if column == "effect" else str(error)
        for target in self.effect:
            if not is_a_target(target, ruleset, house):
                problems["effect"] = f"Nothing called “{target[: limits.NAME_LENGTH]}” can be added to."
        return problems

    @property
    def roll(self) -> Use | None:
        return _use(self.name, *frozen(getattr(self, column) for column in USE_COLUMNS))

    @property
    def rules(self) -> Any:
        return _shared_rules(type(self), (getattr(self, column) for column in self.FOR_THE_RULES))

    @staticmethod
    def rules_from(*columns: Any) -> Any:
        raise NotImplementedError

    @classmethod
    def in_campaign(cls, campaign: Campaign) -> models.QuerySet[Any]:
        """On its sheets, on its creatures and in its stash."""
        # Not a join, with which SQLite would go through every campaign's items for the stash.
        held = models.Q(character__in=Character.with_patterns.filter(campaign=campaign).values("pk"))
        return cls._default_manager.filter(held | models.Q(stash=campaign) if cls is Item else held)

    @classmethod
    def rules_of(cls, characters: list[Character]) -> dict[uuid.UUID, list[Any]]:
        """By character. A roster reads hundreds of rows, and needs none of them as a model."""
        found: dict[uuid.UUID, list[Any]] = {character.pk: [] for character in characters}
        names = ("character_id", *cls.FOR_THE_RULES)
        for whose, *columns in values_with(cls, names, "character_id", found, "ORDER BY id"):
            found[whose].append(_shared_rules(cls, columns))
        return found


class Skill(Row):
    character = models.ForeignKey(Character, models.CASCADE, related_name="skills")
    kind = declared(
        models.CharField(max_length=20, default=skills.SkillKind.OTHER.value),
        forms.ChoiceField(choices=[(each.value, each.capitalize()) for each in skills.SkillKind]),
        Player.CHANGES,
    )
    level = declared(models.PositiveSmallIntegerField(default=0), NumberField(0, limits.SKILL_LEVEL), Player.CHANGES)
    next_level_cost = _formula(
        FormulaField(0, required=False, label="Next level costs", help_text="In training points, such as 10 * Level.")
    )

    MOST_ON_A_SHEET = limits.SKILLS
    FORMULA_COLUMNS = (*Row.FORMULA_COLUMNS, "next_level_cost")
    PLAYER = Player.CHANGES_UNTIL_APPROVED
    FOR_THE_RULES = ("name", "kind", "level", "text", *USE_COLUMNS)

    @property
    def summary(self) -> str:
        return f"{self.kind}, level {self.level}"

    @staticmethod
    def rules_from(*columns: Any) -> skills.Skill:
        name, kind, level, text, *use = columns
        return skills.Skill(name, skills.SkillKind(kind), level, _use(name, *use), text)


class Power(Row):
    """A spell or a superpower."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="powers")
    level = declared(models.PositiveSmallIntegerField(default=1), NumberField(0, limits.SKILL_LEVEL), Player.CHANGES)

    MOST_ON_A_SHEET = limits.POWERS
    PLAYER = Player.CHANGES_UNTIL_APPROVED
    FOR_THE_RULES = ("name", "level", "text", *USE_COLUMNS)

    @property
    def summary(self) -> str:
        return f"level {self.level}"

    @staticmethod
    def rules_from(*columns: Any) -> powers.Power:
        name, level, text, *use = columns
        return powers.Power(name, level, _use(name, *use), text)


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
    price = declared(
        models.PositiveIntegerField(null=True, blank=True),
        NumberField(0, limits.COUNTER, required=False, help_text="For one."),
        Player.CHANGES_UNTIL_APPROVED,
    )
    price_in = _line(help_text=f"A counter, such as Silver. Left empty, it is {USUAL_COIN}.")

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
        "text",
        *USE_COLUMNS,
    )

    @property
    def summary(self) -> str:
        return f"{self.quantity} × {show_weight(Fraction(self.weight))} kg"

    @property
    def coin(self) -> str:
        return self.price_in or USUAL_COIN

    @property
    def shown_price(self) -> str:
        return "" if self.price is None else f"{self.price:,} {self.coin}"

    def problems(self) -> dict[str, str]:
        if self.protection and not self.covers:
            return {"covers": "Tick the parts that it protects."}
        return super().problems()

    @staticmethod
    def rules_from(*columns: Any) -> items.Item:
        key, inside, name, weight, quantity, carried, factor, maneuver, worn, protection, covers, text, *use = columns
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
            roll=_use(name, *use),
            text=text,
            key=key,
            inside=inside,
        )
