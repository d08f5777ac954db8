import re
import uuid
from fractions import Fraction

from django.db import models

from campaign.masking import MaskedAmountsField, MaskedCharField
from campaign.recording import Recorded, RecordedWrites
from characters.models.character import Character
from rules import effects, limits

_THEIR_CLOCK = models.F("character__campaign__clock")
_PLAIN_AMOUNT = re.compile(r"-?[0-9]+(\.[0-9]{1,2})?")


class EffectQuerySet(RecordedWrites, models.QuerySet["Effect"]):
    def in_force(self, clock: int | models.F = _THEIR_CLOCK) -> "EffectQuerySet":
        return self.filter(models.Q(ends_at=None) | models.Q(ends_at__gt=clock))


class Effect(Recorded):
    """A spell, condition or ruling on a character.

    It is kept after its end, so that putting the clock back puts it in force again.
    """

    NOT_RECORDED = ("id",)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="effects")
    name = MaskedCharField(max_length=limits.NAME_LENGTH)
    amounts = MaskedAmountsField(default=dict, help_text="What it adds, as a formula, by the key of a stat or figure.")
    ends_at = models.BigIntegerField(null=True, blank=True)
    secret = models.BooleanField(default=False)

    objects = EffectQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> effects.Effect:
        changes = tuple(
            effects.Change(target, Fraction(amount))
            if _PLAIN_AMOUNT.fullmatch(amount)
            else effects.Change(target, 0, amount)
            for target, amount in self.amounts.items()
        )
        return effects.Effect(self.name, changes, self.ends_at, self.secret)
