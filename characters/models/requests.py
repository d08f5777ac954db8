"""What a player asks of the GM: a place for a new character, or a change to an approved one."""

import uuid
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import models

from campaign.masking import MaskedJSONField, MaskedTextField
from campaign.models import Authored, User
from campaign.refusals import Refused
from characters.models.character import Character
from characters.models.records import StatRoll
from characters.models.species import Species
from rules import limits


class Application(models.Model):
    """How a player came by a character's stats, and how far it has got. `stage` counts only until it is approved.

    An unapproved character that has none, such as one from a file, is ready.
    """

    class Stage(models.TextChoices):
        DRAFT = "draft"
        READY = "ready"
        SENT_BACK = "sent_back"
        WITHDRAWN = "withdrawn"

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.READY)
    note = MaskedTextField(blank=True, help_text="Why the GM last sent it back.")
    method = models.CharField(max_length=10, blank=True, help_text="Blank if nothing is known of its making.")
    species = models.ForeignKey(Species, models.SET_NULL, null=True, related_name="+")
    rolled = models.JSONField(default=dict, help_text="The set that was kept, by stat.")
    pool = models.PositiveIntegerField(default=0)
    sets_rolled = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Application of {self.character}"

    @property
    def roll(self) -> StatRoll | None:
        """The set that was kept, unless the stats were typed in."""
        if not self.rolled:
            return None
        return StatRoll(species_id=self.species_id, method=self.method, stats=self.rolled, pool=self.pool)


class Proposal(Authored):
    """The part of one save that needs a GM's word. Once accepted it is in the log of changes, and is deleted."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="proposals")
    asks = MaskedJSONField(help_text="Each is an `editor.proposing.Ask`.")
    wording = MaskedJSONField(help_text="Under `text`, each difference as what, before and after.")
    declined = models.BooleanField(default=False)

    class Meta:
        ordering = ["at"]

    def __str__(self) -> str:
        return ", ".join(what for what, _, _ in self.wording["text"])

    @staticmethod
    def put(
        character: Character, by: User, asks: Sequence[Mapping[str, Any]], wording: Iterable[Sequence[Any]]
    ) -> None:
        """Unless the same is waiting already."""
        waiting = character.proposals.filter(declined=False)
        if any(each.asks == asks for each in waiting):
            return
        if len(waiting) >= limits.PROPOSALS:
            raise Refused(f"{limits.PROPOSALS} proposals are waiting for the GM already. Withdraw one to make another.")
        character.proposals.create(by=by, by_name=by.username, asks=asks, wording={"text": list(map(list, wording))})
        character.campaign.announce()

    @staticmethod
    def put_one(
        character: Character, by: User, do: str, key: str, values: dict[str, int], wording: Sequence[str]
    ) -> None:
        """To `raise` a skill or `count` a counter. `values` are for that operation, which accepting it calls."""
        kind = "skill" if do == "raise" else "counter"
        Proposal.put(character, by, [{"do": do, "kind": kind, "key": key, "values": values, "seen": {}}], [wording])
