"""What must show on every page, a refusal included, whichever view made it. Neither costs others a query."""

from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from campaign import access
from campaign.accounts import mail


def for_every_page(request: HttpRequest) -> dict[str, Any]:
    # A request that was refused early has no user.
    if not hasattr(request, "user"):
        return {}
    # A template calls these only if it shows them, and a fragment does not.
    return {"viewed_as": partial(access.viewed_as, request), "owner_has_undelivered": partial(_undelivered, request)}


def _undelivered(request: HttpRequest) -> bool:
    if not (settings.EMAIL_HOST and request.user.is_authenticated and access.person(request).is_owner):
        return False
    return mail.undelivered().exists()
