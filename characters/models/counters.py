import uuid
from collections.abc import Iterable

from django import forms
from django.db import models

from campaign.forms.fields import MaskedLineField, NumberField, checked
from campaign.masking import MaskedCharField
from campaign.models import Campaign
from campaign.recording import Recorded
from campaign.refusals import BadValue
from characters.models.character import Character
from characters.models.declarations import Player, declarations, declared
from characters.models.rows import ONE_HOLDER
from rules import limits
from rules.formulas.tree import folded

# The counter that raises skills.
TRAINING_POINTS = "Training points"
COINS = {"Silver": "sp s silver", "Gold": "gp g gold", "Copper": "cp c copper", "Dollars": "$ dollars usd"}
COIN_OF = {word: coin for coin, words in COINS.items() for word in words.split()}


class Counter(Recorded):
    """Coins, arrows, spell points. Like an item, it belongs to a character or lies in the stash."""

    NOT_RECORDED = ("id", "stash")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="counters")
    stash = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="counters")
    name = declared(MaskedCharField(max_length=limits.NAME_LENGTH), MaskedLineField(), Player.CHANGES)
    value = declared(models.PositiveIntegerField(default=0), NumberField(0, limits.COUNTER, initial=0), Player.CHANGES)
    maximum = declared(
        models.PositiveIntegerField(null=True, blank=True),
        NumberField(1, limits.COUNTER, required=False),
        Player.CHANGES,
    )
    refills = declared(
        models.BooleanField(default=False),
        forms.BooleanField(required=False, label="Refills after a night's sleep"),
        Player.CHANGES,
    )
    locked = declared(
        models.BooleanField(default=False, help_text="Its player may not change it by hand."),
        forms.BooleanField(required=False, label="Locked: its player can only propose a change"),
        Player.KNOWS,
    )

    class Meta:
        ordering = ["name"]
        constraints = [models.CheckConstraint(condition=ONE_HOLDER, name="a_counter_has_one_holder")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def new(cls, name: str) -> "Counter":
        """An empty one, for something that its holder has never had. Training points start locked."""
        counter = cls(name=name)
        counter.locked = counter.is_training_points
        return counter

    def check_bounds(self) -> None:
        """Holds each column to its box, as which it also reads it. Raises `BadValue`."""
        for name, declaration in declarations(Counter).items():
            setattr(self, name, checked(name, declaration.box, getattr(self, name)))
        if self.refills and self.maximum is None:
            raise BadValue("maximum", "Say what it refills to.")
        if self.room < 0:
            raise BadValue("maximum", f"It holds {self.value}, which is more than that.")

    @property
    def room(self) -> int:
        return (limits.COUNTER if self.maximum is None else self.maximum) - self.value

    @property
    def is_training_points(self) -> bool:
        return folded(self.name) == folded(TRAINING_POINTS)


def counter_named(counters: Iterable[Counter], name: str) -> Counter | None:
    """By the same folding as a use finds what pays for it, so that no counter can pass for another."""
    return next((each for each in counters if folded(each.name) == folded(name)), None)
