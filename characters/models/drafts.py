from django.db import models

from campaign.models import Member
from characters.models.character import Character


class Draft(models.Model):
    """The boxes of a sheet as one person left them, with the values that they last saw there.

    It is kept with their role, since a GM's boxes hold secrets that they lose on becoming a player.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="drafts")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    role = models.CharField(max_length=10)
    boxes = models.TextField(help_text="Encoded as the form posts them.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "member"], name="one_draft_each")]

    def __str__(self) -> str:
        return f"Draft of {self.character}"
