from datetime import timedelta

from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """Proof that a request was carried out, written in the same transaction, so that a repeat of it does nothing."""

    KEPT_FOR = timedelta(days=7)

    id = models.UUIDField(primary_key=True)
    at = models.DateTimeField(default=timezone.now)
    led_to = models.TextField(blank=True, help_text="The address that the browser was sent on to.")
    # These are for a request to the API, whose repeat gets the very same reply.
    token = models.ForeignKey("ApiToken", models.CASCADE, null=True, related_name="+")
    asked = models.CharField(max_length=64, blank=True, help_text="A digest of its address and body.")
    status = models.PositiveSmallIntegerField(default=200)
    reply = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Request of {self.at}"

    @classmethod
    def forget_old_ones(cls) -> None:
        cls.objects.filter(at__lt=timezone.now() - cls.KEPT_FOR).delete()
