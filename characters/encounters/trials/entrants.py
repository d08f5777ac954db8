"""An encounter as the rules of a trial take it."""

import hashlib

from django.db.models import prefetch_related_objects

from characters.encounters.planning.fighters import copies_to_come
from characters.ledger.turn_order import Order
from characters.models import Character, Encounter
from rules.trials.lineup import Entrant, Lineup, Side, check_size


def lineup_of(encounter: Encounter) -> Lineup:
    """Raises Refused if it cannot be tried. It holds every secret."""
    is_planned = encounter.stage == Encounter.Stage.PLANNED
    creatures = list(encounter.creatures.exclude(creature=None)) if is_planned else []
    check_size(encounter.combatants.filter(character__retired=False).count() + sum(each.how_many for each in creatures))
    order = Order(encounter)
    places = [place for place in order.places if not place.character.retired]
    prefetch_related_objects([place.character for place in places], "counters")
    entrants = [
        Entrant(
            place.sheet,
            Side(place.combatant.side),
            _counters(place.character),
            surprised=place.combatant.unready if is_planned else place.surprised,
        )
        for place in places
    ]
    if not is_planned:
        waiting = [order.acting, *order.still_to_act]
        to_act = (each for each, place in zip(entrants, places, strict=True) if place in waiting)
        return Lineup(tuple(entrants), tuple(to_act))
    for planned in creatures:
        assert planned.creature is not None
        counters = _counters(planned.creature)
        copies = copies_to_come(planned, taken=[each.sheet.name for each in entrants])
        entrants += [Entrant(sheet, Side(planned.side), counters, planned.unready) for sheet in copies]
    return Lineup(tuple(entrants))


def fingerprint(lineup: Lineup) -> str:
    """It changes with anything that a trial reads."""
    read: list[object] = []
    for each in lineup.entrants:
        sheet = each.sheet
        read += [sheet.name, sheet.house, sheet.house_stats, sheet.character, *sheet.powers, sheet.state, sheet.clock]
        read += [sheet.scene, each.side, each.counters, each.surprised, each in (lineup.to_act or ())]
    return hashlib.sha256(repr(read).encode()).hexdigest()


def _counters(character: Character) -> dict[str, int]:
    return {each.name: each.value for each in character.counters.all()}
