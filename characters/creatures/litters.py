"""The copies that a creature would give. Nothing here writes."""

from collections.abc import Iterable
from random import Random
from uuid import UUID, uuid5

from characters import names
from characters.models import Character
from rules.dice import Dice
from rules.variation import varied


def litter(creature: Character, how_many: int, taken: Iterable[str], seed: UUID) -> list[Character]:
    """Not saved. One seed gives the same ids and stats, so a trial run and real dice are about the same copies."""
    species = creature.species.rules if creature.species else None
    copies = []
    for number, name in enumerate(names.numbered(creature.name, how_many, taken)):
        twin = creature.twin(name, id=uuid5(seed, str(number)))
        if creature.varies:
            twin.stats = varied(creature.stats, species, creature.campaign.house, Dice(Random(twin.pk.int)))
        copies.append(twin)
    return copies
