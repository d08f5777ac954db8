"""A character's sheet, with the panels of health, rolls and belongings."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign import access as campaign_access
from characters import access, history_access
from characters.belongings import views as belongings
from characters.health import views as health
from characters.ledger.turn_order import Order
from characters.rolls import views as rolls

RECENT_CHANGES = 3


@require_safe
def sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_read(request, character_id)
    viewer = character_access.viewer
    shown = character_access.sheet()
    members = campaign_access.members(viewer.campaign).values_list("pk", "user__username")
    fight = Order.running(viewer)
    context = {
        **health.panel(character_access, shown),
        **belongings.panel(character_access, shown),
        **rolls.panel(character_access, shown, in_a_fight=bool(fight and fight.place_of(character_id))),
        "particulars": shown.system.beside_stats(shown.character),
        "changes": history_access.changes(character_access)[:RECENT_CHANGES],
        "fight": fight,
        "members": members if viewer.is_gm else [],
    }
    return render(request, "characters/sheet/sheet.html", context)
