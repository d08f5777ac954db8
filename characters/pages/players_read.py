"""What static/js/players-read.js asks as a GM types. It posts, since a background is too long for an address."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from characters import access
from characters.masks import handout_mask, table_mask

PLAIN = "text/plain; charset=utf-8"


@require_POST
def players_read(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Tells how players will read a masked line, or nothing if that is as it was typed."""
    typed = request.POST.get("text", "")
    masked = table_mask(campaign_access.gm(request, campaign_id).campaign).apply(typed)
    return HttpResponse("" if masked == typed else f"Players will read: {masked}", content_type=PLAIN)


@require_POST
def names_given_away(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Tells of the hidden names in a text of a sheet that a player can read. An item may change hands, so always."""
    character = access.to_run(request, character_id, patterns=True).character
    has_readers = character.player_id or (character.shared and not character.is_secret)
    is_of_an_item = request.POST.get("box", "").startswith("item-")
    mask = handout_mask(character) if has_readers else table_mask(character.campaign)
    names = sorted(mask.found_in(request.POST.get("text", ""))) if has_readers or is_of_an_item else []
    warning = f"Players will read “{', '.join(names)}”, of a hidden name. GM notes are safe from them."
    return HttpResponse(warning if names else "", content_type=PLAIN)
