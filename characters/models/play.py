"""What happens at the table: rolls, encounters and the journal's notes."""

import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.masking import MaskedJSONField
from campaign.models import Authored, Campaign, Member
from characters.models.character import Character
from characters.models.ledger import Step
from characters.models.words import SearchField
from rules import limits


class Roll(Authored):
    """A roll in the campaign's log. `as_known` is what its player is shown where a secret effect changed the chance.

    Each of its `targets` has an `id` and a `name`, and is `seen` if the players knew of them at the time.
    It forgets a step that is undone.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rolls", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="rolls")
    clock = models.BigIntegerField()
    secret = models.BooleanField(default=False)
    real_dice = models.BooleanField(default=False)
    result = MaskedJSONField()
    as_known = MaskedJSONField(null=True)
    targets = MaskedJSONField(default=list)
    offer = MaskedJSONField(null=True, help_text="The hit, healing or effect that it offers its targets.")
    waits = models.BooleanField(default=False, help_text="Its offer is still to be confirmed or dismissed.")
    used_in = models.ForeignKey(Step, models.SET_NULL, null=True, related_name="+", help_text="What the tap wrote.")
    sent_in = models.ForeignKey(Step, models.SET_NULL, null=True, related_name="+", help_text="What applied its offer.")

    class Meta:
        ordering = ["-at"]
        indexes = [
            models.Index(fields=["campaign", "-at"]),
            models.Index(fields=["campaign", "at"], condition=models.Q(waits=True), name="rolls_that_wait"),
        ]

    def __str__(self) -> str:
        return f"Roll for {self.character}"

    @property
    def is_sent(self) -> bool:
        return self.sent_in_id is not None


class Encounter(models.Model):
    """A fight, from its plan to its end.

    Its name is for GMs only. Each new turn is a step in the ledger, so that an undo puts it back.
    """

    class Stage(models.TextChoices):
        PLANNED = "planned"
        RUNNING = "running"
        ENDED = "ended"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PLANNED)
    round = models.PositiveIntegerField(default=1)
    turn = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    acted = models.JSONField(
        default=list, help_text="The ids of those who have ended their turn in this round, by a word or an attack."
    )
    passes_turns = models.BooleanField(default=True, help_text="An attack or a power ends its user's turn.")
    real_dice = models.BooleanField(default=False, help_text="The GM's screen asks for every roll.")
    after_step = models.PositiveIntegerField(default=0, help_text="The number of the last step before it started.")
    made_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-made_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(stage="running"), name="one_fight_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.campaign_id, self.pk])

    @property
    def position(self) -> str:
        """The round and the turn, for a page to say which it showed."""
        return f"{self.round} {self.turn_id}"


class Side(models.TextChoices):
    PARTY = "party", "The party"
    FOES = "foes", "Foes"

    @classmethod
    def usual_for(cls, character: Character) -> "Side":
        return cls.PARTY if character.followed or not character.is_npc else cls.FOES


class OnASide(models.Model):
    side = models.CharField(max_length=10, choices=Side, default=Side.FOES)
    unready = models.BooleanField(default=False, help_text="Surprised at the start, unless they notice it coming.")

    class Meta:
        abstract = True

    @property
    def key(self) -> str:
        """Which line of a plan it is."""
        return f"{self._meta.model_name}-{self.pk}"


class PlannedCreature(OnASide):
    """So many copies of a creature, to be made when the encounter starts. `name` outlasts the creature."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="creatures")
    creature = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="plans")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    how_many = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["encounter", "creature", "side"], name="on_a_side_once")]

    def __str__(self) -> str:
        return self.creature.name if self.creature else self.name

    @property
    def seed(self) -> uuid.UUID:
        """What its copies' ids and stats follow from."""
        return uuid.uuid5(self.encounter_id, str(self.pk))


class Combatant(OnASide):
    """The lowest `order` acts first, and `place` breaks ties."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="combatants")
    character = models.ForeignKey(Character, models.CASCADE, related_name="combats")
    order = models.DecimalField(max_digits=8, decimal_places=2, default=0)
    place = models.PositiveIntegerField(default=0)
    surprised = models.BooleanField(default=False)
    planned = models.BooleanField(default=True, help_text="Neither a copy made for the fight, nor a latecomer.")

    class Meta:
        ordering = ["order", "place"]
        constraints = [models.UniqueConstraint(fields=["encounter", "character"], name="in_a_fight_once")]

    def __str__(self) -> str:
        return self.character.name


class Note(Authored):
    """Markdown in the journal. GMs can always read it, and so can the player who wrote it."""

    class Audience(models.TextChoices):
        EVERYONE = "everyone", "Everyone"
        GMS = "gms", "GMs only"
        CHOSEN = "chosen", "Chosen players"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    clock = models.BigIntegerField()
    text = models.TextField()
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.EVERYONE)
    readers = models.ManyToManyField(Member, blank=True, related_name="+")
    characters = models.ManyToManyField(Character, blank=True, related_name="mentions")
    pinned = models.BooleanField(default=False)
    encounter = models.ForeignKey(Encounter, models.CASCADE, null=True, help_text="The one that it sums up.")
    by_a_gm = models.BooleanField(default=False, help_text="Its author loses it along with the role.")
    version = models.PositiveIntegerField(default=1)
    edited_by_name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    search_words = SearchField()

    class Meta:
        ordering = ["-at"]
        indexes = [models.Index(fields=["campaign", "-at"])]

    def __str__(self) -> str:
        return self.text[:60]

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.campaign_id, self.pk])

    def texts_to_search(self) -> list[str]:
        return [self.text, self.by_name]

    @property
    def is_secret(self) -> bool:
        """Whether no player can read it."""
        return self.by_a_gm and self.audience == self.Audience.GMS
