"""The checks that operations on accounts share."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from campaign.access import Caller
from campaign.models import User
from campaign.refusals import BadValue, NotAllowed, Refused, one_or_not_found


def own_account(caller: Caller) -> User:
    """Read afresh, and held against other writers."""
    if caller.person is None:
        raise NotAllowed("Log in first.")
    return one_or_not_found(User.objects.select_for_update(no_key=True), pk=caller.person.pk)


def require_owner(caller: Caller) -> None:
    if not own_account(caller).is_owner:
        raise NotAllowed("Only the site's owner may do that.")


def require_password(account: User, password: str) -> None:
    """For what a passer-by at a logged-in screen must not do."""
    if not account.check_password(password):
        raise BadValue("password", "That is not your password.")


def set_a_sound_password(account: User, password: str) -> None:
    try:
        validate_password(password, account)
    except ValidationError as error:
        raise Refused(" ".join(error.messages)) from error
    account.set_password(password)
