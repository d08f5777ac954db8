from campaign.merging import fingerprint
from characters.creatures import operations
from characters.library.pieces import pieces_of, snapshot_of
from characters.models import Character


def wolf_of(table, **columns):
    """A creature with a human's average stats, and a bite."""
    human = table.campaign.species.filter(name="Human").first()
    wolf = operations.create(table.as_gm, "Wolf", "four-legged", human and human.pk)
    wolf.items.create(name="Bite", weight=0, chance="60", damage="2d6")
    Character.with_patterns.filter(pk=wolf.pk).update(**columns)
    wolf.refresh_from_db()
    return wolf


def stamp_of(table, creature):
    return fingerprint(snapshot_of(pieces_of(table.as_gm, Character.with_patterns.get(pk=creature.pk))))
