"""What a hit meets on its way in. The ledger, the odds beforehand and a file's events all ask here."""

from dataclasses import replace

from characters.models import Character, Encounter
from characters.sheet import Sheet
from rules.actions import Hit, Part
from rules.armour import armour_for
from rules.replaying import Worn


def as_it_lands(hit: Hit, target: Sheet, *, past_armour: bool = False, surprised: bool = False) -> Hit:
    """The hit with the armour that the target wears on that part, and as a surprise attack if they are surprised."""
    armour = () if past_armour else armour_for(target.character.items, hit.part)
    return replace(hit, armour=armour, surprise=hit.surprise or surprised)


def worn_by(target: Sheet) -> Worn:
    """What a hit would meet on each part, kept in case a correction moves it."""
    parts = Part if target.health.has_parts else [Part.BODY]
    return tuple((part, *piece) for part in parts for piece in as_it_lands(Hit(0, part=part), target).armour)


def is_surprised(character: Character) -> bool:
    """Surprise lasts for the first round of the running fight."""
    return character.combats.filter(
        surprised=True, encounter__stage=Encounter.Stage.RUNNING, encounter__round=1
    ).exists()
