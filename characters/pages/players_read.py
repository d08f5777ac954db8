"""What static/js/players-read.js asks as a GM types."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign import access as campaign_access
from characters.masks import table_mask


@require_safe
def players_read(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The line as players will read it, or nothing if that is as it was typed."""
    typed = request.GET.get("text", "")
    masked = table_mask(campaign_access.gm(request, campaign_id).campaign).apply(typed)
    return HttpResponse("" if masked == typed else masked, content_type="text/plain; charset=utf-8")
