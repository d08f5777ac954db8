"""Only `characters.health.ledger` writes these."""

import uuid

from django.db import models

from campaign import stored
from campaign.models import Authored, Campaign
from characters.models.character import Character
from rules import limits
from rules.calendar import show_duration
from rules.health import Outcome


class StepQuerySet(models.QuerySet["Step"]):
    def standing(self) -> "StepQuerySet":
        """Steps that are in force: neither undone nor themselves an undo."""
        return self.filter(undoes=None, undone_by=None)


class Step(Authored):
    """One action. Its number is for GMs only: the gaps would tell a player what is hidden."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    request_id = models.UUIDField()
    do = models.CharField(max_length=20)
    clock_before = models.BigIntegerField()
    clock_after = models.BigIntegerField()
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")

    objects = StepQuerySet.as_manager()

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="steps_are_numbered"),
            models.UniqueConstraint(fields=["campaign", "request_id"], name="a_request_counts_once"),
        ]

    def __str__(self) -> str:
        return f"step {self.number}"

    @property
    def title(self) -> str:
        if self.do == "pass":
            return f"{show_duration(self.clock_after - self.clock_before)} passed"
        return self.do.replace("_", " ").capitalize()

    @property
    def moved_the_clock(self) -> bool:
        return self.clock_before != self.clock_after

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "undone_by")

    @property
    def stands(self) -> bool:
        return self.undoes_id is None and not self.is_undone


class Entry(models.Model):
    """What one step did to one character."""

    FORMAT = 1

    step = models.ForeignKey(Step, models.CASCADE, related_name="entries")
    character = models.ForeignKey(Character, models.CASCADE, related_name="entries", db_index=False)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    action = models.JSONField()
    dice = models.JSONField(default=dict)
    outcomes = models.JSONField(default=list)
    state = models.JSONField()

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["character", "id"])]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"{self.step.title}: {self.character}"

    @property
    def told(self) -> list[Outcome]:
        return stored.load(list[Outcome], self.outcomes)


class Injury(models.Model):
    """One hit that cost Damage Points. These rows follow from the entries, and can be rebuilt from them."""

    id = models.UUIDField(primary_key=True, editable=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="injuries")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    cause = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    points = models.PositiveIntegerField("points then")
    left = models.PositiveIntegerField("points now")
    taken_at = models.BigIntegerField()
    healed_at = models.BigIntegerField(null=True)

    class Meta:
        verbose_name_plural = "injuries"

    def __str__(self) -> str:
        return f"{self.character}: {self.cause or 'wound'}"
