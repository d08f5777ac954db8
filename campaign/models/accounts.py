import uuid
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from campaign.models.name_keys import NameKeyField, name_key
from rules import limits


class Paper(models.TextChoices):
    A4 = "a4", "A4"
    LETTER = "letter", "Letter"


class UserManager(BaseUserManager["User"]):
    def named(self, name: str) -> "User | None":
        """The account of this name in any letter case, since phones capitalise the first letter."""
        name = self.model.normalize_username(name)
        accounts = list(self.filter(name_key=name_key(name)).order_by("namesake"))
        # Namesakes differ in a letter beyond A to Z, which `bytes.lower` leaves as it is.
        spelled_so = [each for each in accounts if each.username.encode().lower() == name.encode().lower()]
        return next(iter(spelled_so or accounts), None)

    def get_by_natural_key(self, username: str | None) -> "User":
        account = self.named(username or "")
        if account is None:
            raise self.model.DoesNotExist
        return account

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
    name_key = NameKeyField("username")
    # Above 0 only where release 0.1.0 let in both "Émile" and "émile". Each logs in by their own spelling.
    namesake = models.PositiveSmallIntegerField(default=0, editable=False)
    email = models.EmailField("e-mail", blank=True)
    reset_mailed_at = models.DateTimeField(null=True, editable=False)
    reset_mail_error = models.TextField(blank=True, editable=False, help_text="Why the latest one was not sent.")
    is_owner = models.BooleanField(default=False)
    may_invite_newcomers = models.BooleanField(default=False)
    paper = models.CharField(max_length=6, choices=Paper, default=Paper.A4)

    USERNAME_FIELD = "username"
    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        ordering = ["name_key"]
        constraints = [
            models.UniqueConstraint(fields=["name_key", "namesake"], name="one_account_for_a_name"),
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
