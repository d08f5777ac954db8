"""Who is in an encounter."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Max, Sum

from campaign.access import Viewer
from campaign.bounds import check_range
from campaign.refusals import BadValue, Refused, one_or_not_found
from characters import access
from characters.creatures import operations as creatures
from characters.encounters.newcomers import Newcomers
from characters.models import Character, Combatant, Encounter, Side
from rules import limits


def bring_in(viewer: Viewer, encounter: Encounter, newcomers: Newcomers) -> list[Character]:
    """A plan only notes its creatures. A running fight gets their copies at once."""
    side = newcomers.side and checked_side(newcomers.side)
    is_a_plan = encounter.stage == Encounter.Stage.PLANNED
    characters = access.several_of(viewer, newcomers.character_ids)
    if retired := [each for each in characters if each.retired]:
        raise Refused(f"{retired[0]} is retired.")
    characters += access.known(viewer).filter(retired=False, groups__in=newcomers.group_ids)
    for creature_id, how_many in newcomers.creatures.items():
        if is_a_plan:
            creature = one_or_not_found(access.creatures(viewer), pk=creature_id)
            plan_more(encounter, creature, how_many, side or Side.FOES)
        else:
            characters += creatures.make_copies(viewer, creature_id, how_many)
    join(encounter, characters, side, planned=is_a_plan)
    check_size(encounter)
    viewer.campaign.announce(secret=True)
    return characters


def join(encounter: Encounter, characters: Iterable[Character], side: str | None = None, **columns: Any) -> None:
    """At the end of the order, unless they are in it already."""
    last = encounter.combatants.aggregate(order=Max("order", default=0), place=Max("place", default=0))
    present = set(encounter.combatants.values_list("character", flat=True))
    joining = [each for each in dict.fromkeys(characters) if each.pk not in present]
    columns |= {"encounter": encounter, "order": last["order"]}
    Combatant.objects.bulk_create(
        Combatant(character=character, side=side or Side.usual_for(character), place=place, **columns)
        for place, character in enumerate(joining, last["place"] + 1)
    )


def plan_more(encounter: Encounter, creature: Character, how_many: int, side: str, *, unready: bool = False) -> None:
    check_range("how_many", how_many, 1, limits.COPIES)
    first = {"name": creature.name, "how_many": 0, "unready": unready}
    planned, _ = encounter.creatures.get_or_create(creature=creature, side=side, defaults=first)
    planned.how_many += how_many
    check_range("how_many", planned.how_many, 1, limits.COPIES)
    planned.save(update_fields=["how_many"])


def checked_side(side: str) -> str:
    if side not in Side.values:
        raise BadValue("side", f"The side is one of {', '.join(Side.values)}.")
    return side


def check_size(encounter: Encounter) -> None:
    size = encounter.combatants.count()
    if encounter.stage == Encounter.Stage.PLANNED:
        size += encounter.creatures.aggregate(copies=Sum("how_many", default=0))["copies"]
    if size > limits.COMBATANTS:
        raise Refused(f"The limit is {limits.COMBATANTS} in a fight, and this would have {size}.")
