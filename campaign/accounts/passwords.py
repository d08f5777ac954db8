"""Passwords, as operations take them. Hashing one is slow on purpose, so it is done before any lock is taken."""

from dataclasses import dataclass

from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from campaign.models import User
from campaign.refusals import BadValue, Refused

NOT_YOURS = "That is not your password."


@dataclass(frozen=True)
class Proof:
    """That someone has typed the password with this hash."""

    hash: str

    def require_for(self, account: User) -> None:
        """For what a passer-by at a logged-in screen must not do."""
        if self.hash != account.password:
            raise BadValue("password", NOT_YOURS)


@dataclass(frozen=True)
class NewPassword:
    """One that is sound enough to be set."""

    hash: str


def proof_of(typed: str, account: User) -> Proof:
    if not check_password(typed, account.password):
        raise BadValue("password", NOT_YOURS)
    return Proof(account.password)


def new_password(typed: str, account: User) -> NewPassword:
    try:
        validate_password(typed, account)
    except ValidationError as error:
        raise Refused(" ".join(error.messages)) from error
    return NewPassword(make_password(typed))
