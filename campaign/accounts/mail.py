"""The jobs that talk to the mail server, and record how it went.

A reply that waited for the mail server would hold up the table, and its delay would tell who has an account.
They are two kinds of job, since a check that had to wait behind a message would tell that there was one.
"""

import logging

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db.models import QuerySet
from django.template.loader import render_to_string

from campaign.accounts import tokens
from campaign.models import MailCheck, User
from campaign.site.jobs import Attempt, job_kind

logger = logging.getLogger(__name__)


@job_kind
def check_the_server(attempt: Attempt) -> None:
    try:
        with get_connection():
            error = ""
    except (OSError, ValueError) as failure:
        error = _logged(failure)
    MailCheck.objects.update(finished=True, error=error)


@job_kind
def send_reset_link(attempt: Attempt, user_id: str, email: str) -> None:
    """Nothing is sent to an address that the account has given up meanwhile."""
    account = User.objects.filter(pk=user_id, email=email)
    holder = account.first()
    if holder is None:
        return
    # Never the request's Host header: whoever asks can write that.
    context = {"holder": holder, "site": settings.SITE_URL, "path": tokens.reset_path(holder)}
    text = render_to_string("campaign/reset_mail.txt", context)
    try:
        EmailMessage("A new password for Musterbook", text, to=[email]).send()
    except (OSError, ValueError) as failure:
        # Nothing was sent, so they need not wait to ask again.
        account.update(reset_mail_error=_logged(failure), reset_mailed_at=None)
    else:
        account.update(reset_mail_error="")


def undelivered() -> QuerySet[User]:
    """The accounts whose reset link could not be sent."""
    return User.objects.exclude(reset_mail_error="")


def _logged(failure: Exception) -> str:
    logger.error("Mail cannot be sent. Check MUSTERBOOK_SMTP and MUSTERBOOK_MAIL_FROM: %r", failure)
    return str(failure) or type(failure).__name__
