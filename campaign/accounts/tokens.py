"""The links that make the owner's account, and that set a forgotten password."""

from datetime import timedelta

from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from campaign.models import User
from campaign.refusals import NotFound

FIRST_RUN_LASTS = timedelta(days=1)
HAS_ITS_OWNER = "The site has its owner. Log in instead."


def first_run_token() -> str:
    return _signer().sign("owner")


def check_first_run_token(token: str) -> None:
    if User.objects.has_owner():
        raise NotFound(HAS_ITS_OWNER)
    try:
        _signer().unsign(token, max_age=FIRST_RUN_LASTS)
    except signing.BadSignature:
        raise NotFound("Start the server again for a new one.") from None


def reset_path(holder: User) -> str:
    parts = [urlsafe_base64_encode(force_bytes(holder.pk)), default_token_generator.make_token(holder)]
    return reverse("password_reset_confirm", args=parts)


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="first-run")
