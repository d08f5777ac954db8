from hashlib import sha256

from django.db import models
from django.utils import timezone

from campaign.models.members import Member
from rules import limits


class ApiToken(models.Model):
    """Lets a program act as one member. The secret is random and long, so a quick hash is enough to keep it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    only_reads = models.BooleanField(default=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    made_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def digest_of(secret: str) -> str:
        return sha256(secret.encode()).hexdigest()
