"""What a sheet was. Only `characters.past.keeping` writes it, and the ledger when the clock goes back."""

from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from campaign.models import Campaign
from characters.models.character import Character
from characters.models.counters import Counter
from characters.models.effects import Effect
from characters.models.rows import Item, Power, Skill
from characters.models.species import Species

HELD_KINDS: dict[str, Any] = {"skill": Skill, "item": Item, "power": Power, "counter": Counter, "effect": Effect}
RECORDED_KINDS: dict[str, Any] = {"campaign": Campaign, "species": Species, "character": Character, **HELD_KINDS}
WHOLE_ROW = ""


class FormerValue(models.Model):
    """What one column held until a write changed it. A past sheet is today's with the later ones of these put back.

    That of a `WHOLE_ROW` has every column of a row that was removed, or None for one that was added. A campaign's or
    a character's own marks where its record begins.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="former_values", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="former_values")
    clock = models.BigIntegerField()
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=10)
    key = models.CharField(max_length=36, blank=True, help_text="Which row of that kind. See `key_of`.")
    column = models.CharField(max_length=40, blank=True)
    value = models.JSONField(null=True, encoder=DjangoJSONEncoder)

    class Meta:
        indexes = [models.Index(fields=["campaign", "character", "clock"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.key} {self.column}"

    @classmethod
    def begin(cls, campaign: Campaign) -> None:
        cls.objects.create(campaign=campaign, clock=campaign.clock, kind="campaign")


def key_of(kind: str, pk: Any, columns: dict[str, Any]) -> str:
    """A skill, item or power goes by its key, as it does in forms. A sheet has only one character and campaign."""
    return "" if kind in ("campaign", "character") else str(columns.get("key", pk))
