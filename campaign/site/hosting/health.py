import logging
import time
from functools import lru_cache

from django.db import Error
from django.http import HttpRequest, HttpResponse

from campaign.models import User
from campaign.site.hosting import disk
from campaign.site.middleware import Handler

PATH = "/health/"

logger = logging.getLogger(__name__)


def answer_health_checks(get_response: Handler) -> Handler:
    """It is the first middleware and not a view, since a monitor may ask by any name, over plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return _health() if request.path == PATH else get_response(request)

    return middleware


def _health() -> HttpResponse:
    trouble = _trouble()
    return HttpResponse(
        f"{trouble or 'ok'}\n",
        status=503 if trouble else 200,
        content_type="text/plain",
        headers={"Cache-Control": "no-store"},
    )


def _trouble() -> str | None:
    try:
        User.objects.exists()
    except Error as error:
        logger.error("The database does not answer: %s", error)
        return disk.trouble_behind(error) or "The database does not answer."
    return _disk_trouble(second=int(time.monotonic()))


@lru_cache(maxsize=1)
def _disk_trouble(second: int) -> str | None:
    """Anyone may ask, so a trial write is made only once a second."""
    return disk.trouble_now()
