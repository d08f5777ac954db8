"""What is kept beside a sheet: its portrait, its changes, and the stats that were rolled for it."""

from typing import Any

from django.db import models

from campaign.masking import MaskedTextField
from campaign.models import Authored, Campaign, User
from campaign.recording import time_of_writing
from characters.models.character import Character
from characters.models.rows import new_row_key
from characters.models.species import Species
from characters.models.words import SearchField
from rules.energion.creation import Method


class Portrait(models.Model):
    """Two JPEGs. `version` goes in the address, so that a browser may keep the picture until it changes."""

    # What the log of changes calls one.
    NEW = "New portrait"

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    version = models.CharField(max_length=12, default=new_row_key)
    picture = models.BinaryField()
    thumbnail = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character}"


class Change(Authored):
    """One edit to a sheet. A secret one is for GMs only."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="changes")
    clock = models.BigIntegerField()
    what = MaskedTextField()
    before = MaskedTextField(blank=True)
    after = MaskedTextField(blank=True)
    is_prose = models.BooleanField(default=False)
    secret = models.BooleanField(default=False)
    search_words = SearchField()

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["character", "at"])]

    def __str__(self) -> str:
        return self.what

    def texts_to_search(self) -> list[str]:
        return [self.what] if self.is_prose else [self.what, self.before, self.after]

    @classmethod
    def of(cls, character: Character, by: User, what: str, *, secret: bool = False, **fields: Any) -> "Change":
        return cls(character=character, by=by, by_name=by.username, what=what, secret=secret, **fields)

    @classmethod
    def log(cls, *changes: "Change") -> None:
        """Stores changes from one campaign, and tells its open pages."""
        if not changes:
            return
        campaign = changes[0].character.campaign
        campaign.announce(secret=all(change.secret or change.character.is_secret for change in changes))
        for change in changes:
            change.clock = campaign.clock
            # This ties it to the `FormerValue`s of the same write.
            change.at = time_of_writing()
            # What a GM did to a character that had no player stays the GM's business if it gets one later.
            change.secret = change.secret or change.character.player_id is None
        Change.objects.bulk_create(changes)


class StatRoll(models.Model):
    """A set of stats that someone rolled. It is kept until they make a character, and then counted."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    species = models.ForeignKey(Species, models.CASCADE, null=True, related_name="+")
    method = models.CharField(max_length=10, choices=[(method.value, method.value) for method in Method])
    stats = models.JSONField()
    pool = models.PositiveIntegerField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        # PostgreSQL keeps a JSON object's keys in an order of its own.
        return ", ".join(f"{key} {self.stats[key]}" for key in self.campaign.ruleset.stat_names if key in self.stats)
