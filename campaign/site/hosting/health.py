import logging

from django.db import Error
from django.http import HttpRequest, HttpResponse

from campaign.models import User
from campaign.site.middleware import Handler

PATH = "/health/"

logger = logging.getLogger(__name__)


def answer_health_checks(get_response: Handler) -> Handler:
    """It is the first middleware and not a view, since a monitor may ask by any name, over plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return _health() if request.path == PATH else get_response(request)

    return middleware


def _health() -> HttpResponse:
    text, status = "ok\n", 200
    try:
        User.objects.exists()
    except Error as error:
        logger.error("The database does not answer: %s", error)
        text, status = "The database does not answer.\n", 503
    return HttpResponse(text, status=status, content_type="text/plain", headers={"Cache-Control": "no-store"})
