"""The rolls that a fight calls for by itself: at its start, and under an area attack."""

from decimal import Decimal

from campaign import stored
from campaign.access import Viewer
from characters.ledger.dice import DiceSource
from characters.ledger.step_builder import Pending
from characters.models import Character
from characters.rolls import log, making
from rules.health import Kind, Outcome
from rules.play.requests import Avoid, Avoidance, Perceive, ReactionTime, Request
from rules.play.results import Rolled
from rules.play.rolling import roll


def notices(viewer: Viewer, character: Character, asked: Perceive, dice: DiceSource) -> bool:
    return bool(_in_secret(viewer, character, asked, dice).succeeded)


def reaction_time(viewer: Viewer, character: Character, dice: DiceSource) -> Decimal | None:
    """In seconds. None if their rules have no such roll."""
    if ReactionTime not in character.ruleset.rolls:
        return None
    return Decimal(_in_secret(viewer, character, ReactionTime(), dice).hundredths or 0) / 100


def after_avoidance(target: Pending, damage: int, against: Avoidance, *, all_or_nothing: bool) -> int:
    """Rolls the target's avoidance as part of the step, and gives the damage that they take."""
    if Avoid not in target.sheet.ruleset.rolls:
        return damage
    asked = Avoid(against, None if all_or_nothing else damage)
    with making.asking(target.character):
        rolled = roll(target.sheet.roller, asked, target.dice)
    shown = log.bare(rolled) if target.character.has_secret_effects else rolled
    target.tell(Outcome(target.sheet.clock, Kind.ROLL, shown.sentence))
    if rolled.damage is not None:
        return rolled.damage
    return 0 if rolled.succeeded else damage


def _in_secret(viewer: Viewer, character: Character, asked: Request, dice: DiceSource) -> Rolled:
    return stored.load(Rolled, making.make(viewer, character, asked, dice, secret=True).result)
