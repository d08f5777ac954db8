"""Making a roll and keeping it, and what each viewer is shown of it."""

from dataclasses import dataclass, replace
from random import Random
from uuid import uuid5

from campaign import stored
from campaign.access import Viewer
from characters import access, ledger
from characters.ledger.turn_order import is_down
from characters.models import Character, Roll
from characters.sheet import Sheet, public_sheet, sheet_with_secrets
from rules import limits
from rules.actions import DamageType
from rules.dice import Dice, DiceNeeded
from rules.health import Refused
from rules.play import rolling
from rules.play.requests import AtRange, Attack, Avoid, Maneuver, Request
from rules.play.results import Rolled
from rules.play.saved import SavedRoll


def throw(character: Character, sheet: Sheet, asked: Request, dice: Dice) -> Rolled:
    try:
        return rolling.roll(sheet.ruleset.roller(sheet.character, sheet.house, sheet.state), asked, dice)
    except DiceNeeded as needed:
        needed.whose = character
        raise


def make(
    character: Character, asked: Request, request: ledger.Request, *, secret: bool, saved: SavedRoll | None = None
) -> Roll:
    """The caller holds the campaign's lock."""
    roll_id = uuid5(request.id, f"{character.pk} {asked}")
    if Roll.objects.filter(pk=roll_id).exists():
        raise ledger.AlreadyRecorded
    campaign, sheet = character.campaign, sheet_with_secrets(character)
    if isinstance(asked, Attack | AtRange | Maneuver) and is_down(sheet):
        raise Refused(f"{character} is {sheet.health.word}, and cannot do that.")
    dice = request.dice_for(character)
    rolled = throw(character, sheet, asked, dice)
    # What a hidden character rolled stays secret after they are revealed.
    secret = secret or character.is_secret
    campaign.announce(secret=secret)
    return campaign.rolls.create(
        id=roll_id,
        character=character,
        clock=campaign.clock,
        by=request.by,
        by_name=request.by.username,
        secret=secret,
        real_dice=bool(request.faces),
        result=stored.dump(rolled),
        as_known=stored.dump(_as_its_player_knows_it(public_sheet(character), asked, rolled, dice))
        if character.has_secret_effects
        else None,
        hit=_hit(character, asked, rolled, saved),
    )


@dataclass(frozen=True)
class Line:
    """A roll as one viewer may see it."""

    roll: Roll
    rolled: Rolled

    @classmethod
    def of(cls, roll: Roll, viewer: Viewer) -> "Line":
        rolled = stored.load(Rolled, roll.result if viewer.is_gm else roll.as_known or roll.result)
        return cls(roll, rolled if access.may_read(viewer, roll.character) else bare(rolled))


def bare(rolled: Rolled) -> Rolled:
    """What anyone at the table would see: the dice and how it turned out, with none of the sheet's numbers."""
    faces = ", ".join(str(face) for each in rolled.throws for face in each.faces)
    verdict = {None: "", True: " and succeeds", False: " and fails"}[rolled.succeeded]
    damage = "" if rolled.damage is None else f" {rolled.damage} damage."
    sentence = f"{rolled.title}: rolls {faces or 'nothing'}{verdict}.{damage}"
    return Rolled(rolled.kind, rolled.title, sentence, rolled.throws, succeeded=rolled.succeeded)


def _as_its_player_knows_it(sheet: Sheet, asked: Request, rolled: Rolled, dice: Dice) -> Rolled:
    """What their own sheet makes of the same dice, unless the secret changed how it turned out."""
    roller = sheet.ruleset.roller(sheet.character, sheet.house, sheet.state)
    believed = rolling.roll(roller, asked, Dice(Random(0), dice.used))
    if (believed.succeeded, believed.hundredths) == (rolled.succeeded, rolled.hundredths):
        return believed
    return replace(bare(rolled), chance=believed.chance, probability=believed.probability)


def _hit(character: Character, asked: Request, rolled: Rolled, saved: SavedRoll | None) -> dict[str, object] | None:
    """The hit form's fields. Damage from a failed avoidance falls on the character who rolled it."""
    damage = (rolled.hundredths or 0) // 100 if saved and saved.chance is None else rolled.damage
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
