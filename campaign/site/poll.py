"""What an open page keeps asking. It is the site's busiest view, so it makes one small query."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaign import access


def poll(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    version = str(access.version(request, campaign_id))
    if request.GET.get("version") == version:
        return HttpResponse(status=204)
    return HttpResponse(version, content_type="text/plain")
