"""A campaign's library, and how a row of a sheet is kept in it."""

import uuid
from collections.abc import Iterator, Mapping
from copy import copy
from decimal import Decimal
from functools import cache
from typing import Any

from django.db import models
from django.urls import reverse

from campaign.masking import MaskedCharField, MaskedJSONField
from campaign.models import Campaign
from campaign.models.name_keys import NameKeyField
from characters.models.character import Character
from characters.models.declarations import Declaration, declarations
from characters.models.rows import Item, Power, Skill
from characters.models.words import NameOrderField
from rules import limits
from rules.numbers import in_full

# Declared columns by name, as JSON holds them. One that has its default is left out.
Values = dict[str, Any]


class Kind(models.TextChoices):
    SKILL = "skill"
    ITEM = "item"
    POWER = "power"
    EFFECT = "effect"
    KIT = "kit"
    CREATURE = "creature"


ROW_KINDS: dict[str, Any] = {Kind.SKILL.value: Skill, Kind.ITEM.value: Item, Kind.POWER.value: Power}
# Whatever its entry says, a copy has these for itself.
A_COPYS_OWN = ("level", "quantity", "carried", "worn", "inside")
# An effect is what a use leaves behind, so it has those of a use's columns.
_FEWER_COLUMNS = {
    Kind.EFFECT.value: ("name", "text", "effect", "lasts", "lasts_unit"),
    Kind.KIT.value: ("name", "text"),
    Kind.CREATURE.value: ("name", "text"),
}

_COLUMNS = {name: model._meta.get_field(name) for model in ROW_KINDS.values() for name in declarations(model)}


@cache
def columns_of(kind: str) -> dict[str, Declaration]:
    if kind in ROW_KINDS:
        return declarations(ROW_KINDS[kind])
    return {name: each for name, each in declarations(Item).items() if name in _FEWER_COLUMNS[kind]}


def values_of(row: Any) -> Values:
    found = {}
    for name in columns_of(row._meta.model_name):
        value = getattr(row, name)
        if value != row._meta.get_field(name).get_default():
            found[name] = in_full(value) if isinstance(value, Decimal) else value
    return found


def row_from(kind: str, values: Mapping[str, Any], **more: Any) -> Any:
    """Not saved. `values` may be a line of a kit, which also has a `key` and its link to an entry.

    A kind that is no row is read as an item, which has all of its columns.
    """
    model = ROW_KINDS.get(kind, Item)
    columns = {name: model._meta.get_field(name).to_python(copy(value)) for name, value in values.items()}
    return model(**columns | more)


class MaskedValuesField(MaskedJSONField):
    """Each value reads just as it would in its own column of a sheet."""

    def masked(self, value: Any, key: str = "") -> Any:
        if isinstance(value, list):
            return [self.masked(each, key) for each in value]
        if column := _COLUMNS.get(key):
            return column.masked(value) if value and hasattr(column, "masked") else value
        return {name: self.masked(each, name) for name, each in value.items()} if isinstance(value, dict) else value


class LibraryEntry(models.Model):
    """A pattern to copy from. A copy names it as its `source`, and owes it nothing else.

    A kit's values also list its `skills`, `items`, `powers` and `counters`. A creature's sheet is its `creature`.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="library", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    name = MaskedCharField(max_length=limits.NAME_LENGTH)
    name_key = NameKeyField("name")
    name_order = NameOrderField()
    open_to_players = models.BooleanField(default=False)
    values = MaskedValuesField(default=dict)
    creature = models.OneToOneField(Character, models.CASCADE, null=True, related_name="library_entry")

    class Meta:
        ordering = ["name_order", "kind"]
        constraints = [models.UniqueConstraint(fields=["campaign", "kind", "name_key"], name="one_entry_for_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("library_entry", args=[self.campaign_id, self.pk])

    @property
    def columns(self) -> Values:
        """With its name, and without a kit's contents."""
        return {"name": self.name} | {name: each for name, each in self.values.items() if name in columns_of(self.kind)}

    @property
    def as_a_line(self) -> Values:
        """The values of a copy, which remembers where it came from."""
        return self.columns | {"source": str(self.pk), "copied": self.columns}

    def copy(self, **more: Any) -> Any:
        """A row that is not saved yet."""
        return row_from(self.kind, self.as_a_line, **more)

    def lines(self) -> Iterator[tuple[str, Values]]:
        """A kit's skills, items and powers, each with its kind."""
        for kind in ROW_KINDS:
            yield from ((kind, line) for line in self.values.get(f"{kind}s", ()))

    def closed_sources(self) -> set[str]:
        """The ids of the entries that a kit has copies of, and that are kept for GMs."""
        sources = [line["source"] for _, line in self.lines() if "source" in line]
        closed = LibraryEntry.objects.filter(campaign=self.campaign_id, open_to_players=False, pk__in=sources)
        return {str(pk) for pk in closed.order_by().values_list("pk", flat=True)}

    @property
    def counters_in_words(self) -> str:
        return ", ".join(f"{each['name']} {each.get('value', 0)}" for each in self.values.get("counters", ()))


class CreatureCopy(models.Model):
    """Ties a character to the creature that it was made from. `copied` is that as it was when it last followed it."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    entry = models.ForeignKey(LibraryEntry, models.CASCADE, related_name="creature_copies")
    copied = models.JSONField(help_text="By piece of the sheet, and then by column, as text.")

    def __str__(self) -> str:
        return self.character.name
