"""A character's sheet, with the panels of health, rolls and belongings."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign import access as campaign_access
from characters import access, history_access
from characters.belongings import views as belongings
from characters.creatures import views as creatures
from characters.health import views as health
from characters.ledger.turn_order import Order
from characters.rolls import views as rolls

RECENT_CHANGES = 3


@require_safe
def sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    character_access = access.to_read(request, character_id, patterns=True)
    # Nobody hurts a creature in the library, rolls for it or takes its gear.
    in_play = replace(character_access, only_reads=character_access.character.is_pattern)
    viewer = character_access.viewer
    members = campaign_access.members(viewer.campaign).values_list("pk", "user__username")
    fight = None if in_play.only_reads else Order.running(viewer)
    context = {
        **panels(in_play, in_a_fight=bool(fight and fight.place_of(character_id))),
        "to_edit": character_access,
        "copies_behind": in_play.only_reads and creatures.copies_behind(viewer, character_access.character),
        "changes": history_access.latest_changes(character_access, RECENT_CHANGES),
        "fight": fight,
        "members": members if viewer.is_gm else [],
    }
    return render(request, "characters/sheet/sheet.html", context)


def panels(character_access: access.CharacterAccess, *, in_a_fight: bool = False) -> dict[str, Any]:
    shown = character_access.sheet()
    return {
        **health.panel(character_access, shown),
        **belongings.panel(character_access, shown),
        **rolls.panel(character_access, shown, in_a_fight=in_a_fight),
        "particulars": shown.system.beside_stats(shown.character),
    }
