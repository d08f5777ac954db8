import secrets
import uuid
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse

from campaign import stored
from campaign.models import Authored, Campaign, Invitation, Member, User
from characters.models.species import Species
from rules import limits
from rules.energion import character as energion
from rules.energion.creation import Method
from rules.energion.species import NIGHT_VISION


class Group(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=limits.NAME_LENGTH)

    class Meta:
        ordering = [Lower("name")]

    def __str__(self) -> str:
        return self.name


class Character(models.Model):
    """Save it with `update_fields`, under the campaign's lock: a whole save would write a stale `health`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=limits.NAME_LENGTH)

    player = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="characters")
    invitation = models.ForeignKey(Invitation, models.SET_NULL, null=True, blank=True, related_name="characters")
    groups = models.ManyToManyField(Group, blank=True, related_name="characters")
    is_npc = models.BooleanField(default=True)
    hidden = models.BooleanField(default=True)
    shared = models.BooleanField(default=False)
    approved = models.BooleanField(default=True)
    retired = models.BooleanField(default=False)
    origin = models.TextField(blank=True, help_text="How the stats were first made, for the GM.")

    species = models.ForeignKey(Species, models.RESTRICT, related_name="characters")
    stats = models.JSONField()
    touched_by_a_god = models.BooleanField(default=False)
    night_vision = models.CharField(max_length=20, blank=True)
    height = models.DecimalField(max_digits=6, decimal_places=2, null=True, blank=True)
    appearance = models.PositiveSmallIntegerField(default=100)
    leadership = models.PositiveSmallIntegerField(default=100)
    attractiveness = models.PositiveSmallIntegerField(default=100)
    encumbrance_factor = models.DecimalField(max_digits=3, decimal_places=2, default=Decimal(2))
    background = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)

    health = models.JSONField(default=dict, editable=False, help_text="The state in its latest ledger entry.")

    class Meta:
        ordering = [Lower("name"), "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @property
    def state(self) -> Any:
        return stored.load(self.campaign.ruleset.wounds.state_type, self.health)

    def rules(self, skills: Iterable["Skill"] | None = None, items: Iterable["Item"] | None = None) -> Any:
        """The character as the rules know it, with its saved skills and items unless others are given."""
        return energion.Character(
            self.stats,
            self.species.rules,
            skills=tuple(skill.rules for skill in (self.skills.all() if skills is None else skills)),
            items=tuple(item.rules for item in (self.items.all() if items is None else items)),
            encumbrance_factor=Fraction(self.encumbrance_factor),
            appearance=self.appearance,
            leadership=self.leadership,
            attractiveness=self.attractiveness,
            night_vision=NIGHT_VISION.get(self.night_vision),
        )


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


class Portrait(models.Model):
    """Two JPEGs. `version` goes in the address, so that a browser may keep the picture until it changes."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    version = models.CharField(max_length=12, default=new_row_key)
    picture = models.BinaryField()
    thumbnail = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character}"


class Change(Authored):
    """One edit to a sheet. A secret one is for GMs only."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="changes")
    what = models.TextField()
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)
    is_prose = models.BooleanField(default=False)
    secret = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.what

    @classmethod
    def of(cls, character: Character, by: User, what: str, *, secret: bool = False, **fields: Any) -> "Change":
        # What a GM did to a character that had no player stays the GM's business if it gets one later.
        secret = secret or character.player_id is None
        return cls(character=character, by=by, by_name=by.username, what=what, secret=secret, **fields)


class StatRoll(models.Model):
    """A set of stats that someone rolled. It is kept until they make a character, and then counted."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    species = models.ForeignKey(Species, models.CASCADE, related_name="+")
    method = models.CharField(max_length=10, choices=[(method.value, method.value) for method in Method])
    stats = models.JSONField()
    pool = models.PositiveIntegerField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return ", ".join(f"{stat} {self.stats[stat]}" for stat in self.species.rules.averages)
