"""Making an account. The operation that calls this has checked the link that allows it."""

from django.db import IntegrityError, transaction

from campaign.accounts.passwords import NewPassword
from campaign.bounds import check_name
from campaign.models import User
from campaign.refusals import BadValue

NAME_IS_TAKEN = "Someone has that name already. If it is you, log in instead."


def make_account(username: str, password: NewPassword) -> User:
    name = " ".join(User.normalize_username(username).split())
    check_name(name, "username")
    if User.objects.named(name):
        raise BadValue("username", NAME_IS_TAKEN)
    account = User(username=name, password=password.hash)
    try:
        with transaction.atomic():
            account.save()
    except IntegrityError as error:
        # Someone took it in the same moment.
        raise BadValue("username", NAME_IS_TAKEN) from error
    return account
