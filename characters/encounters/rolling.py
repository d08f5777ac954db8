"""The rolls that a fight calls for at its start."""

from decimal import Decimal

from campaign import stored
from campaign.access import Viewer
from characters.ledger.dice import DiceSource
from characters.models import Character
from characters.rolls import making
from rules.play.requests import Perceive, ReactionTime, Request
from rules.play.results import Rolled


def notices(viewer: Viewer, character: Character, asked: Perceive, dice: DiceSource) -> bool:
    return bool(_in_secret(viewer, character, asked, dice).succeeded)


def reaction_time(viewer: Viewer, character: Character, dice: DiceSource) -> Decimal | None:
    """In seconds. None if their rules have no such roll."""
    if ReactionTime not in character.ruleset.rolls:
        return None
    return Decimal(_in_secret(viewer, character, ReactionTime(), dice).hundredths or 0) / 100


def _in_secret(viewer: Viewer, character: Character, asked: Request, dice: DiceSource) -> Rolled:
    return stored.load(Rolled, making.make(viewer, character, asked, dice, secret=True).result)
