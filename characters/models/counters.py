import uuid

from django.db import models

from campaign.masking import MaskedCharField
from campaign.models import Campaign
from characters.models.character import Character
from characters.models.rows import ONE_HOLDER
from rules import limits


class Counter(models.Model):
    """Coins, arrows, spell points. Like an item, it belongs to a character or lies in the stash."""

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

    @property
    def room(self) -> int:
        return (limits.COUNTER if self.maximum is None else self.maximum) - self.value
