"""Making a roll and keeping it. Only an operation calls these."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from campaign import stored
from campaign.access import Viewer
from characters.ledger.dice import DiceSource, asking
from characters.ledger.turn_order import is_down
from characters.models import Character, Roll
from characters.rolls.log import bare
from characters.sheet import Sheet, public_sheet, sheet_with_secrets
from rules import limits
from rules.dice import Dice
from rules.health import Refused
from rules.play import rolling
from rules.play.offers import Offer, offer_of
from rules.play.requests import AtRange, Attack, Avoid, Maneuver, Request
from rules.play.results import Rolled


def make(
    viewer: Viewer, character: Character, asked: Request, source: DiceSource, *, secret: bool, is_vetted: bool = False
) -> Roll:
    """A roll that costs nothing. Its damage waits for a GM, and that of an avoidance is for whoever rolled it."""
    sheet = sheet_with_secrets(character)
    if type(asked) not in sheet.ruleset.rolls:
        raise Refused(f"The rules of {character} have no such roll.")
    if len(asked.title) > limits.NAME_LENGTH:
        raise Refused(f"A roll's title can have at most {limits.NAME_LENGTH} characters.")
    if isinstance(asked, Attack | AtRange | Maneuver):
        require_standing(sheet)
    rolled, as_known = throw(viewer, character, sheet, asked, source.dice_for(character), is_vetted=is_vetted)
    is_their_own = isinstance(asked, Avoid)
    offer = offer_of(rolled, rolled.title if is_their_own else cause_of(character, rolled.title))
    roll = unsaved(viewer, character, rolled, as_known, secret=secret, real_dice=bool(source.faces))
    aim(roll, offer, [character] if is_their_own and offer else [])
    return keep(roll)


def require_standing(sheet: Sheet) -> None:
    if is_down(sheet):
        raise Refused(f"{sheet.name} is {sheet.health.word}, and cannot do that.")


def cause_of(character: Character, title: str) -> str:
    return f"{character}: {title}"[: limits.NAME_LENGTH]


def throw(
    viewer: Viewer, character: Character, sheet: Sheet, asked: Request, dice: Dice, *, is_vetted: bool
) -> tuple[Rolled, Rolled | None]:
    """The roll, and what its player is shown if that differs. `is_vetted` says that a GM accepted its formulas."""
    roller = sheet.roller
    public = public_sheet(character) if character.has_secret_effects else None
    if public and not (viewer.is_gm or is_vetted):
        # A player could otherwise read a secret effect off a roll of "ST".
        roller = replace(roller, scope=public.scope)
    with asking(character):
        rolled = rolling.roll(roller, asked, dice)
    return rolled, _as_its_player_knows_it(public, asked, rolled, dice) if public else None


def unsaved(
    viewer: Viewer, character: Character, rolled: Rolled, as_known: Rolled | None, *, secret: bool, real_dice: bool
) -> Roll:
    return Roll(
        campaign=viewer.campaign,
        character=character,
        clock=viewer.campaign.clock,
        by=viewer.person,
        by_name=viewer.person.username,
        # What a hidden character rolled stays secret after they are revealed.
        secret=secret or character.is_secret,
        real_dice=real_dice,
        result=stored.dump(rolled),
        as_known=as_known and stored.dump(as_known),
    )


def aim(roll: Roll, offer: Offer, targets: Sequence[Character]) -> None:
    """Who was in sight is decided now, so that revealing someone later tells nothing of their past."""
    roll.targets = [
        {"id": str(each.pk), "name": each.name, "seen": each.in_plain_sight or each.pk == roll.character_id}
        for each in targets
    ]
    roll.offer = stored.dump(offer, brief=True) if offer else None
    roll.waits = bool(offer) and roll.sent_in is None


def keep(roll: Roll) -> Roll:
    roll.save(force_insert=True)
    roll.campaign.announce(secret=roll.secret)
    return roll


def _as_its_player_knows_it(sheet: Sheet, asked: Request, rolled: Rolled, dice: Dice) -> Rolled:
    """What their own sheet makes of the same dice, unless the secret changed how it turned out."""
    try:
        believed = rolling.roll(sheet.roller, asked, Dice(Random(0), dice.used))
    except Refused:
        return replace(bare(rolled), chance=None, probability=None)
    if all(
        getattr(believed, name) == getattr(rolled, name) for name in ("succeeded", "hundredths", "damage", "healing")
    ):
        return believed
    return replace(bare(rolled), chance=believed.chance, probability=believed.probability)
