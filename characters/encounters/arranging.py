"""Moving a combatant in the order of a fight."""

from characters.ledger import turns
from characters.ledger.turn_order import Order, Place
from characters.models import Combatant


def shift(order: Order, place: Place, by: int) -> None:
    """The numbers stay where they are, and the combatants move among them. The surprised stay behind the rest."""
    peers = [each.combatant for each in order.places if each.surprised == place.surprised]
    slots = [(each.order, each.place) for each in peers]
    here = peers.index(place.combatant)
    peers.insert(max(0, here + by), peers.pop(here))
    for combatant, slot in zip(peers, slots, strict=True):
        combatant.order, combatant.place = slot
    Combatant.objects.bulk_update(peers, ["order", "place"])


def pass_the_turn_if_overtaken(before: Order, moved: Place) -> None:
    """Whoever is acting gives up the turn by moving behind the one who was to follow them."""
    if moved != before.current or not before.still_to_act:
        return
    following = before.still_to_act[0]
    after = [each.character for each in Order(before.encounter).places]
    if after.index(following.character) < after.index(moved.character):
        turns.give_turn(before.encounter, following)
