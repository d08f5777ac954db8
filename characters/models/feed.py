import uuid

from django.db import models

from campaign.models import Campaign


class FeedLine(models.Model):
    """The place of a roll, a step or a note in the API's feed.

    Lines are written under the campaign's lock, so their ids are in the order of the commits, as no timestamp is.
    The gaps between ids would tell of what is hidden, so a reader is given the `cursor`. A line outlasts its
    `subject`, since someone may hold that cursor.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="feed", db_index=False)
    subject = models.UUIDField(null=True)
    cursor = models.UUIDField(default=uuid.uuid4, unique=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "id"])]

    def __str__(self) -> str:
        return f"Line for {self.subject}"
