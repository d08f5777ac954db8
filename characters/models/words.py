"""What is kept about typed words: whose they are, and how a search finds them."""

from collections.abc import Iterable
from typing import Any

from django.db import models

from campaign.models import Campaign
from characters.names import phrase, searchable


class PlayerLine(models.Model):
    """A name, cause or title that a player has typed. It is never masked, wherever it is copied to."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    phrase = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "phrase"], name="a_line_is_kept_once")]

    def __str__(self) -> str:
        return self.phrase

    @staticmethod
    def keep(campaign: Campaign, lines: Iterable[str]) -> None:
        rows = [PlayerLine(campaign=campaign, phrase=each) for each in set(map(phrase, lines))]
        PlayerLine.objects.bulk_create(rows, ignore_conflicts=True)


class SearchField(models.TextField):
    """The folded words of its row's `texts_to_search`, since neither database can fold as `names` does."""

    def __init__(self) -> None:
        super().__init__(default="", editable=False)

    def deconstruct(self) -> Any:
        name, _, args, kwargs = super().deconstruct()
        return name, "django.db.models.TextField", args, kwargs

    def clone(self) -> Any:
        return models.TextField(default="", editable=False)

    def pre_save(self, model_instance: Any, add: bool) -> str:
        return searchable(model_instance.texts_to_search())
