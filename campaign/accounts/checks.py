"""The checks that operations on accounts share."""

from campaign.access import Caller
from campaign.models import User
from campaign.refusals import NotAllowed, one_or_not_found


def own_account(caller: Caller) -> User:
    """Read afresh, and held against other writers."""
    if caller.person is None:
        raise NotAllowed("Log in first.")
    return one_or_not_found(User.objects.select_for_update(no_key=True), pk=caller.person.pk)


def require_owner(caller: Caller) -> None:
    if not own_account(caller).is_owner:
        raise NotAllowed("Only the site's owner may do that.")
