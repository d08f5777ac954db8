"""What is kept about typed words: whose they are, and how a search finds them."""

from collections.abc import Iterable
from typing import Any

from django.db import models

from campaign.models import Campaign
from characters.names import in_order, phrase, searchable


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


class FoldedField(models.TextField):
    """A column that saving fills in, since neither database can fold as `names` does."""

    def __init__(self) -> None:
        super().__init__(default="", editable=False)

    def deconstruct(self) -> Any:
        name, _, args, kwargs = super().deconstruct()
        return name, "django.db.models.TextField", args, kwargs

    def clone(self) -> Any:
        return models.TextField(default="", editable=False)


class NameOrderField(FoldedField):
    """What to sort by, in place of the row's `name`."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        return in_order(model_instance.name)


class SearchField(FoldedField):
    """The folded words of its row's `texts_to_search`."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        return searchable(model_instance.texts_to_search())


class SearchIndex(models.Index):
    """Holds all that a search reads, so that SQLite need not fetch each long row to look at its words.

    PostgreSQL refuses a row whose index entry is long, so there it holds only the first column.
    """

    def create_sql(self, model: Any, schema_editor: Any, using: str = "", **options: Any) -> Any:
        fields = self.fields if schema_editor.connection.vendor == "sqlite" else self.fields[:1]
        return models.Index(fields=fields, name=self.name).create_sql(model, schema_editor, using, **options)
