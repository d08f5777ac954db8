import uuid
from collections.abc import Iterable

from django.db import models

from campaign.masking import MaskedCharField
from campaign.models import Campaign
from campaign.recording import Recorded
from characters.models.character import Character
from characters.models.rows import ONE_HOLDER
from rules import limits
from rules.formulas.tree import folded

# The counter that raises skills.
TRAINING_POINTS = "Training points"


class Counter(Recorded):
    """Coins, arrows, spell points. Like an item, it belongs to a character or lies in the stash."""

    NOT_RECORDED = ("id", "stash")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="counters")
    stash = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="counters")
    name = MaskedCharField(max_length=limits.NAME_LENGTH)
    value = models.PositiveIntegerField(default=0)
    maximum = models.PositiveIntegerField(null=True, blank=True)
    refills = models.BooleanField(default=False)
    locked = models.BooleanField(default=False, help_text="Its player may not change it by hand.")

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

    @property
    def room(self) -> int:
        return (limits.COUNTER if self.maximum is None else self.maximum) - self.value

    @property
    def is_training_points(self) -> bool:
        return folded(self.name) == folded(TRAINING_POINTS)


def counter_named(counters: Iterable[Counter], name: str) -> Counter | None:
    """By the same folding as a use finds what pays for it, so that no counter can pass for another."""
    return next((each for each in counters if folded(each.name) == folded(name)), None)
