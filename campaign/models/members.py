import secrets
import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models.accounts import User
from campaign.models.campaigns import Campaign
from rules import limits


class Role(models.TextChoices):
    PLAYER = "player", "Player"
    GM = "gm", "GM"


class Member(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        ordering = ["role", "user__name_key"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_role_in_a_campaign")]

    def __str__(self) -> str:
        return self.user.username

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def is_only_gm(self) -> bool:
        return not self.campaign.members.filter(role=Role.GM).exclude(pk=self.pk).exists()


def new_token() -> str:
    return secrets.token_urlsafe(24)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def standing(self) -> "InvitationQuerySet":
        return self.filter(expires_at__gt=timezone.now())


class Invitation(models.Model):
    """Lets one person in. It is deleted when used or withdrawn, and when its author stops being a GM."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    token = models.CharField(max_length=40, unique=True, default=new_token, editable=False)
    author = models.ForeignKey(Member, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    note = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    expires_at = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["expires_at"]

    def __str__(self) -> str:
        return f"Invitation for {self.note}" if self.note else "Invitation"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.author.campaign_id, self.pk])

    @property
    def admits_newcomers(self) -> bool:
        return self.author.user.may_invite_newcomers
