from django.db import models

from campaign.models.campaigns import Campaign


class DiscordChannel(models.Model):
    """Where a campaign's news is posted, and how far that has got. It has a table of its own, for the secret's sake."""

    TOPICS = ("rolls", "turns", "wounds", "notes", "fights")

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    webhook = models.CharField(max_length=300, help_text="The end of its address. Whoever has it can post there.")
    rolls = models.BooleanField("Open rolls", default=True)
    turns = models.BooleanField("Whose turn it is", default=True)
    wounds = models.BooleanField("The party's wounds and recoveries", default=True)
    notes = models.BooleanField("Notes for everyone", default=True)
    fights = models.BooleanField("Summaries of fights", default=True)

    last_line = models.BigIntegerField(default=0, help_text="Of the feed: the last that was posted or passed over.")
    last_turn = models.CharField(max_length=100, blank=True)
    last_notes = models.JSONField(default=list, help_text="Their ids. An edit brings a note into the feed again.")
    trouble = models.TextField(blank=True, help_text="Why the latest post failed.")
    failing_since = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Webhook {self.webhook.partition('/')[0]}"

    @property
    def topics(self) -> dict[str, bool]:
        return {name: getattr(self, name) for name in self.TOPICS}
