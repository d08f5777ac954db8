"""What can be done to one character's health."""

from uuid import UUID

from campaign.access import Viewer
from campaign.bounds import check_length
from campaign.refusals import BadValue, NotAllowed, Refused
from campaign.writing import operation, require_gm
from characters import access, ledger
from characters.ledger.dice import RANDOM_DICE, DiceSource
from characters.models import Character, Step
from characters.sheet import Sheet
from rules.actions import Action, AmendWound, Hit, Part, StrikeWound
from rules.body.actions import Bind, Exert, FirstAid, Returns


@operation
def record(viewer: Viewer, character_id: UUID, action: Action, dice: DiceSource = RANDOM_DICE) -> Step:
    """Any action of the character's wound rules that happens now."""
    character = _patient(viewer, character_id, type(action))
    if isinstance(action, AmendWound | StrikeWound) or getattr(action, "taken_at", None) is not None:
        raise Refused("The past is put right by a correction, which plays all that followed again.")
    return _record(viewer, character, action, dice)


@operation
def record_hit(
    viewer: Viewer, character_id: UUID, hit: Hit, dice: DiceSource = RANDOM_DICE, *, past_armour: bool = False
) -> Step:
    character = _patient(viewer, character_id, Hit)
    if past_armour:
        require_gm(viewer)
    return _record(viewer, character, hit, dice, past_armour=past_armour)


@operation
def give_first_aid(
    viewer: Viewer, character_id: UUID, chance: int, part: Part | None = None, dice: DiceSource = RANDOM_DICE
) -> Step:
    """With no part, it is for the first that bleeds."""
    character = _patient(viewer, character_id, FirstAid)
    with ledger.step(viewer, FirstAid.do, dice) as builder:
        bleeding = _bleeding_part(builder.of(character).sheet, part)
        builder.act(character, FirstAid(bleeding, chance))
    return builder.step


def _patient(viewer: Viewer, character_id: UUID, action_type: type[Action]) -> Character:
    character_access = access.editable(viewer, character_id)
    if not character_access.may_record(action_type.do):
        raise NotAllowed("In this campaign only a GM records that.")
    if action_type not in character_access.character.ruleset.wounds.actions:
        raise Refused(f"The wound rules of {character_access.character} have no such action.")
    return character_access.character


def _record(
    viewer: Viewer, character: Character, action: Action, dice: DiceSource, *, past_armour: bool = False
) -> Step:
    skips_vp = isinstance(action, Hit) and action.past_vp
    chooses_how_ep_returns = isinstance(action, Exert) and action.returns != Returns.ROUND
    if skips_vp or chooses_how_ep_returns:
        require_gm(viewer)
    for name, value in vars(action).items():
        if isinstance(value, str):
            check_length(name, value)
    with ledger.step(viewer, action.do, dice) as builder:
        if isinstance(action, FirstAid | Bind):
            _bleeding_part(builder.of(character).sheet, action.part)
        builder.act(character, action, past_armour=past_armour)
    return builder.step


def _bleeding_part(sheet: Sheet, chosen: Part | None) -> Part:
    """Refuses a treatment that would do nothing, so that nobody thinks it has."""
    bleeding = [each.part for each in sheet.health.parts if each.bleeding_every]
    if chosen and chosen not in bleeding:
        raise BadValue("part", f"{sheet.shape.name_of(chosen)} is not bleeding.")
    if not bleeding:
        raise BadValue("part", "Nothing is bleeding.")
    return chosen or bleeding[0]
