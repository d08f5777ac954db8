import uuid
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Member

KEPT_FOR = timedelta(minutes=30)
LONGEST_SILENCE = timedelta(minutes=3)


class PrintJob(models.Model):
    """A PDF that is being made, or is waiting to be fetched. `version` is its member's when it began."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="print_jobs")
    title = models.TextField()
    filename = models.TextField()
    character_ids = models.JSONField(help_text="Those whose sheets it holds.")
    for_gm = models.BooleanField()
    version = models.BigIntegerField()
    parts = models.PositiveIntegerField()
    parts_done = models.PositiveIntegerField(default=0)
    heard_at = models.DateTimeField(default=timezone.now)
    failure = models.TextField(blank=True)
    is_ready = models.BooleanField(default=False)
    pdf = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("print_job", args=[self.member.campaign_id, self.pk])

    @staticmethod
    def expired() -> models.Q:
        return models.Q(heard_at__lt=timezone.now() - KEPT_FOR)

    @property
    def problem(self) -> str:
        is_abandoned = not self.is_ready and timezone.now() - self.heard_at > LONGEST_SILENCE
        return self.failure or ("The server stopped while it was making this. Try again." if is_abandoned else "")
