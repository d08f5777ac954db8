"""Making a roll and keeping it. Only an operation calls `make`."""

from dataclasses import replace
from random import Random

from campaign import stored
from campaign.access import Viewer
from characters.ledger.dice import DiceSource
from characters.ledger.turn_order import is_down
from characters.models import Character, Roll
from characters.rolls.log import bare
from characters.sheet import Sheet, public_sheet, sheet_with_secrets
from rules import limits
from rules.actions import DamageType
from rules.dice import Dice, DiceNeeded
from rules.formulas.tree import FormulaError
from rules.health import Refused
from rules.play import rolling
from rules.play.requests import AtRange, Attack, Avoid, Maneuver, Request
from rules.play.results import Rolled
from rules.play.roller import Roller
from rules.play.saved import Use


def throw(character: Character, roller: Roller, asked: Request, dice: Dice) -> Rolled:
    try:
        return rolling.roll(roller, asked, dice)
    except DiceNeeded as needed:
        needed.whose = character
        raise


def make(
    viewer: Viewer,
    character: Character,
    asked: Request,
    source: DiceSource,
    *,
    secret: bool,
    saved: Use | None = None,
    is_vetted: bool = False,
) -> Roll:
    """`is_vetted` says that a GM wrote or accepted its formulas."""
    campaign = viewer.campaign
    sheet = sheet_with_secrets(character)
    if type(asked) not in sheet.ruleset.rolls:
        raise Refused(f"The rules of {character} have no such roll.")
    if len(asked.title) > limits.NAME_LENGTH:
        raise Refused(f"A roll's title can have at most {limits.NAME_LENGTH} characters.")
    if isinstance(asked, Attack | AtRange | Maneuver) and is_down(sheet):
        raise Refused(f"{character} is {sheet.health.word}, and cannot do that.")
    dice = source.dice_for(character)
    roller = sheet.roller
    if character.has_secret_effects and not (viewer.is_gm or is_vetted):
        # A player could otherwise read a secret effect off a roll of "ST".
        roller = replace(roller, scope=public_sheet(character).scope)
    rolled = throw(character, roller, asked, dice)
    # What a hidden character rolled stays secret after they are revealed.
    secret = secret or character.is_secret
    campaign.announce(secret=secret)
    return campaign.rolls.create(
        character=character,
        clock=campaign.clock,
        by=viewer.person,
        by_name=viewer.person.username,
        secret=secret,
        real_dice=bool(source.faces),
        result=stored.dump(rolled),
        as_known=stored.dump(_as_its_player_knows_it(public_sheet(character), asked, rolled, dice))
        if character.has_secret_effects
        else None,
        hit=_hit(character, asked, rolled, saved),
    )


def _as_its_player_knows_it(sheet: Sheet, asked: Request, rolled: Rolled, dice: Dice) -> Rolled:
    """What their own sheet makes of the same dice, unless the secret changed how it turned out."""
    try:
        believed = rolling.roll(sheet.roller, asked, Dice(Random(0), dice.used))
    except FormulaError:
        return replace(bare(rolled), chance=None, probability=None)
    if (believed.succeeded, believed.hundredths) == (rolled.succeeded, rolled.hundredths):
        return believed
    return replace(bare(rolled), chance=believed.chance, probability=believed.probability)


def _hit(character: Character, asked: Request, rolled: Rolled, saved: Use | None) -> dict[str, object] | None:
    """The hit form's fields. Damage from a failed avoidance falls on the character who rolled it."""
    damage = (rolled.hundredths or 0) // 100 if saved and not saved.chance else rolled.damage
    if not damage or damage < 0:
        return None
    if isinstance(asked, Avoid):
        return {"points": damage, "cause": rolled.title, "target": str(character.pk)}
    return {
        "points": damage,
        "cause": f"{character}: {rolled.title}"[: limits.NAME_LENGTH],
        "type": str(saved.type if saved else rolled.damage_type or DamageType.BLUDGEONING),
        "penetration": saved.penetration if saved else rolled.penetration,
    }
