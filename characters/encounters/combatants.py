"""Who is in an encounter."""

from collections.abc import Iterable

from django.db.models import Max

from campaign.access import Viewer
from campaign.refusals import Refused
from characters import access
from characters.encounters.newcomers import Newcomers
from characters.models import Character, Combatant, Encounter, Side
from characters.roster import operations as roster
from rules import limits


def bring_in(viewer: Viewer, encounter: Encounter, newcomers: Newcomers) -> None:
    characters = access.several_of(viewer, newcomers.character_ids)
    if retired := [each for each in characters if each.retired]:
        raise Refused(f"{retired[0]} is retired.")
    characters += access.known(viewer).filter(retired=False, groups__in=newcomers.group_ids)
    if newcomers.copy_of:
        characters += roster.copy(viewer, [newcomers.copy_of], newcomers.copies)
    join(encounter, characters)
    if not 1 <= encounter.combatants.count() <= limits.COMBATANTS:
        raise Refused(f"A fight has from 1 to {limits.COMBATANTS} combatants.")
    viewer.campaign.announce(secret=True)


def join(encounter: Encounter, characters: Iterable[Character]) -> None:
    """At the end of the order, unless they are in it already."""
    last = encounter.combatants.aggregate(order=Max("order", default=0), place=Max("place", default=0))
    present = set(encounter.combatants.values_list("character", flat=True))
    joining = [each for each in dict.fromkeys(characters) if each.pk not in present]
    Combatant.objects.bulk_create(
        Combatant(
            encounter=encounter,
            character=character,
            side=Side.usual_for(character),
            planned=encounter.stage == Encounter.Stage.PLANNED,
            order=last["order"],
            place=place,
        )
        for place, character in enumerate(joining, last["place"] + 1)
    )
