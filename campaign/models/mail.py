from datetime import timedelta

from django.db import models
from django.utils import timezone


class MailCheck(models.Model):
    """The latest try at logging in to the mail server. No account has a part in it, so anyone may know how it went."""

    HOLDS_FOR = timedelta(minutes=1)
    THE_ONLY_ONE = 1

    started_at = models.DateTimeField(default=timezone.now)
    finished = models.BooleanField(default=False)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Mail check of {self.started_at}"

    @property
    def is_recent(self) -> bool:
        return self.started_at > timezone.now() - self.HOLDS_FOR

    @property
    def is_under_way(self) -> bool:
        return self.is_recent and not self.finished

    @property
    def passed(self) -> bool:
        return self.finished and not self.error
