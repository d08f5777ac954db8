import uuid
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models.accounts import User


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> "JobQuerySet":
        return self.filter(finished_at=None)


class Job(models.Model):
    """Long work, which any server process may take up. `campaign.site.jobs` starts and runs these."""

    KEPT_FOR = timedelta(hours=1)
    # The `campaign_id` of work for the whole site.
    NO_CAMPAIGN = uuid.UUID(int=0)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=200, help_text="The dotted name of the function that does it.")
    title = models.TextField()
    person = models.ForeignKey(User, models.SET_NULL, null=True, related_name="jobs")
    campaign_id = models.UUIDField(help_text="Not a foreign key, since a job may make its campaign or delete it.")
    arguments = models.JSONField(default=dict)
    asked_at = models.DateTimeField(default=timezone.now, help_text="It is not taken up before then.")

    attempt = models.PositiveIntegerField(default=0, help_text="Only the latest attempt may write.")
    heard_at = models.DateTimeField(null=True, help_text="When its server last showed life. Empty while it waits.")
    parts = models.PositiveBigIntegerField(default=0)
    parts_done = models.PositiveBigIntegerField(default=0)

    finished_at = models.DateTimeField(null=True, db_index=True)
    failure = models.TextField(blank=True)
    result = models.JSONField(default=dict)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["asked_at", "id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def succeeded(self) -> bool:
        return self.finished_at is not None and not self.failure


class JobFile(models.Model):
    """The file that a job has made. It has a table of its own, so that reporting progress never rewrites it."""

    job = models.OneToOneField(Job, models.CASCADE, primary_key=True, related_name="file")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"File of {self.job}"
