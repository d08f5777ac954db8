import uuid
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower

from rules import limits


class Paper(models.TextChoices):
    A4 = "a4", "A4"
    LETTER = "letter", "Letter"


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter.
        return self.get(username__iexact=username)

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=self.model.normalize_username(username), **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None) -> "User":
        """For Django's `createsuperuser`. The nearest thing here is the owner, and a site has only one."""
        return self.create_user(username, password, is_owner=not self.has_owner(), may_invite_newcomers=True)

    def has_owner(self) -> bool:
        return self.filter(is_owner=True).exists()


class User(AbstractBaseUser):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    username = models.CharField("name", max_length=limits.NAME_LENGTH, unique=True)
    email = models.EmailField("e-mail", blank=True)
    reset_mailed_at = models.DateTimeField(null=True, editable=False)
    is_owner = models.BooleanField(default=False)
    may_invite_newcomers = models.BooleanField(default=False)
    paper = models.CharField(max_length=6, choices=Paper, default=Paper.A4)

    USERNAME_FIELD = "username"
    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        ordering = [Lower("username")]
        constraints = [
            models.UniqueConstraint(Lower("username"), name="one_account_for_a_name_in_any_case"),
            models.UniqueConstraint(fields=["is_owner"], condition=models.Q(is_owner=True), name="one_owner"),
        ]


class PasswordReset(models.Model):
    """A use of a reset link. It is kept so that the owner cannot enter an account unnoticed."""

    user = models.ForeignKey(User, models.CASCADE, related_name="password_resets")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-at"]

    def __str__(self) -> str:
        return f"A reset link was used to set this account's password on {self.at:%Y-%m-%d at %H:%M} UTC."
