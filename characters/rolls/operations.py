"""Rolling for a character. Each roll is kept in the campaign's log."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from uuid import UUID

from campaign.access import Viewer
from campaign.refusals import Refused
from campaign.writing import operation, require_gm
from characters import access
from characters.ledger.dice import RANDOM_DICE, DiceSource
from characters.models import Item, Roll
from characters.rolls import making
from characters.rolls.saved import saved_rolls
from rules.numbers import Exact
from rules.play.requests import Perceive, Request, house_check


@operation
def roll(
    viewer: Viewer, character_id: UUID, asked: Request, dice: DiceSource = RANDOM_DICE, *, secret: bool = False
) -> Roll:
    character = access.editable(viewer, character_id).character
    return making.make(viewer, character, asked, dice, secret=secret)


@operation
def roll_saved(
    viewer: Viewer,
    character_id: UUID,
    key: str,
    dice: DiceSource = RANDOM_DICE,
    *,
    modifier: Exact = 0,
    metres: Exact = 0,
    secret: bool = False,
) -> Roll:
    """The roll that a skill or an item carries. `key` is its name in `saved_rolls`."""
    character_access = access.editable(viewer, character_id)
    character = character_access.character
    row = saved_rolls(character).get(key)
    if row is None or row.roll is None:
        raise Refused("That skill or item has been put down, or has no roll any more.")
    asked = row.roll.request(row.name, modifier, metres, None if isinstance(row, Item) else row.level)
    return making.make(
        viewer, character, asked, dice, secret=secret, saved=row.roll, is_vetted=character_access.proposes
    )


@operation
def roll_house_figure(
    viewer: Viewer,
    character_id: UUID,
    name: str,
    dice: DiceSource = RANDOM_DICE,
    *,
    modifier: Exact = 0,
    secret: bool = False,
) -> Roll:
    character = access.editable(viewer, character_id).character
    if character.is_object or not any(each.roll and each.name == name for each in viewer.campaign.house.figures):
        raise Refused("That figure is not rolled any more.")
    return making.make(viewer, character, house_check(name, modifier), dice, secret=secret, is_vetted=True)


@operation
def roll_perception(
    viewer: Viewer,
    character_ids: Sequence[UUID],
    asked: Perceive,
    strangers: Collection[UUID] = (),
    dice: DiceSource = RANDOM_DICE,
) -> list[Roll]:
    """One secret roll for each. `strangers` have no skill in this environment."""
    require_gm(viewer)
    return [
        making.make(viewer, each, replace(asked, skilled=each.pk not in strangers), dice, secret=True)
        for each in access.several_of(viewer, character_ids)
    ]
