"""What a hit meets on its way in. The ledger, the odds beforehand and a file's events all ask here."""

from dataclasses import replace
from uuid import UUID

from campaign.models import Campaign
from characters.models import Encounter
from characters.sheet import Sheet
from rules import limits
from rules.actions import Hit, Part
from rules.armour import armour_for, points_of
from rules.effects import ALL_ARMOUR, terms_for
from rules.health import check_amount
from rules.replaying import IN_SECRET, Worn


def as_it_lands(hit: Hit, target: Sheet, *, past_armour: bool = False, surprised: bool = False) -> Hit:
    """The hit with the armour that the target wears on that part, and as a surprise attack if they are surprised."""
    hit = replace(hit, armour=(), surprise=hit.surprise or surprised)
    if past_armour:
        return hit
    known = tuple(effect for effect in target.character.effects if not effect.secret)
    armour = armour_for(target.character.items, hit.part, known)
    # Its player reads how a hit went, so what a secret effect stops is taken off before the telling begins.
    if stopped_in_secret := target.protection(hit.part) - points_of(armour):
        check_amount("Damage", hit.damage)
        hit = replace(hit, damage=min(max(hit.damage - stopped_in_secret, 0), limits.POINTS))
    return replace(hit, armour=armour)


def secret_in(asked: Hit, landed: Hit, target: Sheet) -> str:
    """For a GM, if a secret effect on armour has changed the hit."""
    if landed.damage == asked.damage:
        return ""
    terms = terms_for(tuple(effect for effect in target.character.effects if effect.secret), ALL_ARMOUR)
    effects = " and ".join(term.name for term in terms)
    return f"In secret, {effects} made a hit of {asked.damage} on {target.name} one of {landed.damage}."


def worn_by(target: Sheet) -> Worn:
    """What a hit would meet on each part, kept in case a correction moves it."""
    character = target.character
    items = [item for item in character.items if item.worn and item.protection]
    known = tuple(effect for effect in character.effects if not effect.secret)
    worn = []
    for part in Part if target.health.has_parts else [Part.BODY]:
        armour = armour_for(items, part, known)
        in_secret = len(known) < len(character.effects) and target.protection(part) - points_of(armour)
        worn += [(part, *piece) for piece in armour] + ([(part, IN_SECRET, in_secret)] if in_secret else [])
    return tuple(worn)


def surprised_in(campaign: Campaign) -> set[UUID]:
    """Their ids. Surprise lasts for the first round of the running fight."""
    first_round = campaign.encounters.filter(stage=Encounter.Stage.RUNNING, round=1)
    return set(first_round.filter(combatants__surprised=True).values_list("combatants__character", flat=True))
