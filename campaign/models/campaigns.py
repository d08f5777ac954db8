import uuid

from django.db import models
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone

from campaign import stored
from campaign.models.accounts import User
from campaign.recording import Recorded
from rules import limits
from rules.calendar import Calendar
from rules.house import HouseRules
from rules.play.scene import Light, Scene
from rules.rulesets import DEFAULT_RULESET, RULESETS, Ruleset

# Sent with `campaign`, if it posts to Discord, when something has changed that players may see.
news_to_post = Signal()


def ruleset_choices() -> list[tuple[str, str]]:
    return [(key, ruleset.name) for key, ruleset in RULESETS.items()]


def default_calendar() -> object:
    return stored.dump(Calendar())


class Campaign(Recorded):
    NOT_RECORDED = (
        *("id", "name", "clock", "former_secret_names", "version", "gm_version", "discord"),
        *("players_edit_stats", "players_raise_skills", "players_record_wounds", "players_apply_rolls"),
    )

    class Discord(models.TextChoices):
        """It is kept here, so that no write or page needs a query to learn it."""

        OFF = "off"
        POSTING = "posting"
        STOPPED = "stopped"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    ruleset_key = models.CharField("rules", max_length=40, choices=ruleset_choices, default=DEFAULT_RULESET.key)
    house_settings = models.JSONField(default=dict)
    calendar_settings = models.JSONField(default=default_calendar)
    clock = models.BigIntegerField(default=0, help_text="Whole seconds of game time. Only the ledger moves it.")
    former_secret_names = models.JSONField(default=list, editable=False)
    version = models.BigIntegerField(default=0, editable=False)
    gm_version = models.BigIntegerField(default=0, editable=False)
    players_edit_stats = models.BooleanField("Players may change stats and skills after approval", default=False)
    players_raise_skills = models.BooleanField(default=False)
    players_record_wounds = models.BooleanField("Players may record their own damage and healing", default=False)
    players_apply_rolls = models.BooleanField("A player's roll takes effect on others at once", default=False)
    light = models.CharField(max_length=10, default=Light.DAY.value)
    surroundings = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    discord = models.CharField(max_length=10, choices=Discord, default=Discord.OFF, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("roster", args=[self.pk])

    @property
    def ruleset(self) -> Ruleset:
        return RULESETS[self.ruleset_key]

    @property
    def house(self) -> HouseRules:
        return stored.load_shared(HouseRules, self.house_settings)

    @property
    def calendar(self) -> Calendar:
        return stored.load_shared(Calendar, self.calendar_settings)

    @property
    def scene(self) -> Scene:
        return Scene(Light(self.light), self.surroundings)

    @property
    def now(self) -> str:
        return self.calendar.show(self.clock)

    @property
    def today(self) -> str:
        return self.calendar.show_day(self.clock)

    @property
    def weekday(self) -> str:
        return self.calendar.weekday(self.clock)

    @property
    def time_of_day(self) -> str:
        return self.calendar.show_time(self.clock)

    def announce(self, *, secret: bool = False) -> None:
        """Tells open pages that something changed. Even that much is kept from players when it is a secret."""
        Campaign.objects.filter(pk=self.pk).update(
            version=models.F("version") + (0 if secret else 1), gm_version=models.F("gm_version") + 1
        )
        if not secret and self.discord == self.Discord.POSTING:
            news_to_post.send(Campaign, campaign=self)

    def keep_secret(self, *names: str) -> None:
        """Old causes of wounds still hold the names of hidden characters who have been renamed or deleted."""
        self.former_secret_names = sorted({*self.former_secret_names, *names})
        self.save(update_fields=["former_secret_names"])

    def log_rule(self, by: User, rule: str, before: str, after: str) -> None:
        if before != after:
            self.rule_changes.create(
                clock=self.clock, by=by, by_name=by.username, rule=rule, before=before, after=after
            )
            self.announce()


class Authored(models.Model):
    """A line of history. The name is copied, so that it still reads after the account is gone."""

    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    by_name = models.CharField(max_length=limits.NAME_LENGTH)
    at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        abstract = True


class RuleChange(Authored):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rule_changes")
    clock = models.BigIntegerField()
    rule = models.CharField(max_length=200)
    before = models.TextField()
    after = models.TextField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.rule}: {self.before} → {self.after}"
