"""Talking to the mail server, once the request is over, and recording how it went.

A reply that waited for the mail server would hold up the table, and its delay would tell who has an account.
"""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import connection, transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string

from campaign.accounts import tokens
from campaign.models import MailCheck, User

logger = logging.getLogger(__name__)
# Apart, since a check that had to wait behind a message would tell that there was one.
_checks = ThreadPoolExecutor(1)
_outbox = ThreadPoolExecutor(1)


def check_the_server_later() -> None:
    _after_the_commit(_checks, _check_the_server)


def send_reset_link_later(holder: User) -> None:
    _after_the_commit(_outbox, lambda: _send_reset_link(holder))


def undelivered() -> QuerySet[User]:
    """The accounts whose reset link could not be sent."""
    return User.objects.exclude(reset_mail_error="")


def _after_the_commit(worker: ThreadPoolExecutor, work: Callable[[], None]) -> None:
    def run() -> None:
        try:
            work()
        except Exception:
            logger.exception("A request for a reset link failed.")
        finally:
            connection.close()

    transaction.on_commit(lambda: worker.submit(run))


def _check_the_server() -> None:
    try:
        with get_connection():
            error = ""
    except (OSError, ValueError) as failure:
        error = _logged(failure)
    MailCheck.objects.update(finished=True, error=error)


def _send_reset_link(holder: User) -> None:
    # Never the request's Host header: whoever asks can write that.
    context = {"holder": holder, "site": settings.SITE_URL, "path": tokens.reset_path(holder)}
    text = render_to_string("campaign/reset_mail.txt", context)
    account = User.objects.filter(pk=holder.pk)
    try:
        EmailMessage("A new password for Musterbook", text, to=[holder.email]).send()
    except (OSError, ValueError) as failure:
        # Nothing was sent, so they need not wait to ask again.
        account.update(reset_mail_error=_logged(failure), reset_mailed_at=None)
    else:
        account.update(reset_mail_error="")


def _logged(failure: Exception) -> str:
    logger.error("Mail cannot be sent. Check MUSTERBOOK_SMTP and MUSTERBOOK_MAIL_FROM: %r", failure)
    return str(failure) or type(failure).__name__
