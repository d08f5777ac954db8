"""Rolling for a character, using what they have, and applying the result. Each roll is kept in the campaign's log."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from uuid import UUID

from campaign import stored
from campaign.access import Viewer
from campaign.bounds import check_length
from campaign.merging import Edits, merged
from campaign.refusals import BadValue, Refused, one_or_not_found
from campaign.writing import operation, require_gm
from characters import access, history_access, ledger
from characters.ledger import turns
from characters.ledger.dice import RANDOM_DICE, DiceSource
from characters.ledger.step_builder import StepBuilder
from characters.models import Roll, Step
from characters.models.ledger import USE
from characters.rolls import applying, making
from characters.rolls.saved import hindrance, saved_rolls
from characters.rolls.targets import checked
from characters.sheet import public_sheet, sheet_with_secrets
from rules.actions import Part
from rules.numbers import Exact
from rules.play.offers import Offer, effect_of, offer_of
from rules.play.requests import Avoid, Perceive, Request, house_check
from rules.play.scene import Light
from rules.play.using import Using, cost_of


@operation
def roll(
    viewer: Viewer, character_id: UUID, asked: Request, dice: DiceSource = RANDOM_DICE, *, secret: bool = False
) -> Roll:
    character = access.editable(viewer, character_id).character
    return making.make(viewer, character, asked, dice, secret=secret)


@operation
def use(
    viewer: Viewer,
    character_id: UUID,
    key: str,
    dice: DiceSource = RANDOM_DICE,
    *,
    targets: Sequence[UUID] = (),
    part: Part | None = None,
    modifier: Exact = 0,
    metres: Exact = 0,
    secret: bool = False,
) -> Roll:
    """Pays for a skill, item or power, rolls it, and offers the result. `key` is its name in `saved_rolls`.

    The result is applied in the same step if the viewer may do that. Otherwise, or with no target, it waits for a GM.
    """
    character_access = access.editable(viewer, character_id)
    character = character_access.character
    row = saved_rolls(character).get(key)
    if row is None:
        raise Refused("That has been put down or used up, or has no roll any more.")
    using = Using.of(row.rules, modifier, metres)
    aimed_at = checked(viewer, character, using.use.reach, targets) if using.use.has_a_result else []
    sheet = sheet_with_secrets(character)
    # A secret effect would show in a cost or a refusal.
    known = public_sheet(character) if character.has_secret_effects else sheet
    cost = cost_of(using, known.scope, known.health.pools)
    if cost or using.use.has_a_result:
        making.require_standing(sheet)
    if reason := hindrance(character, known, using, cost):
        raise Refused(f"{row.name} {reason}.")
    only_heals = using.use.healing and not (using.use.damage or using.use.effect_name)
    if only_heals and aimed_at and not any(public_sheet(each).health.wounds for each in aimed_at):
        raise Refused(f"{row.name} would be wasted: it heals wounds, and there is none to heal.")
    amounts, seconds = effect_of(using, sheet.unaffected.scope) if using.use.effect_name else ({}, None)

    builder = StepBuilder(viewer, USE, dice if viewer.is_gm else replace(dice, only_for=character.pk))
    user = builder.begin_with(character, sheet)
    rolled, as_known = making.throw(viewer, character, sheet, using, user.dice, is_vetted=character_access.proposes)
    if cost:
        applying.pay(builder, user, cost, row.name, row.key)
        rolled = replace(rolled, note=f"It costs {cost}.")
        as_known = as_known and replace(as_known, note=rolled.note)
    offer = offer_of(rolled, making.cause_of(character, row.name), using.use)
    offer = replace(offer, amounts=amounts, seconds=seconds, part=part)
    roll = making.unsaved(viewer, character, rolled, as_known, secret=secret, real_dice=bool(dice.faces))
    if offer and aimed_at and character_access.may_apply_to(aimed_at):
        applying.apply(builder, offer, aimed_at)
        roll.sent_in = builder.step
    is_settled = (cost or using.use.has_a_result) and (roll.sent_in or not offer)
    if (is_settled and turns.finish_turn_with_a_use(builder, viewer, character_id)) or cost or roll.sent_in:
        roll.used_in = ledger.store(builder)
    making.aim(roll, offer, aimed_at)
    return making.keep(roll)


@operation
def confirm(
    viewer: Viewer,
    roll_id: UUID,
    dice: DiceSource = RANDOM_DICE,
    *,
    targets: Sequence[UUID] = (),
    part: Part | None = None,
    past_armour: bool = False,
) -> Step:
    """Applies an offer that waits. `targets` and `part` take the place of those that it was aimed at."""
    require_gm(viewer)
    roll = one_or_not_found(history_access.rolls(viewer), pk=roll_id)
    if not roll.waits:
        raise Refused("That has been applied already." if roll.is_sent else "That is no longer waiting.")
    offer = stored.load(Offer, roll.offer)
    offer = replace(offer, part=part or offer.part)
    its_own = access.known(viewer).filter(pk__in=[each["id"] for each in roll.targets], retired=False)
    aimed_at = checked(viewer, roll.character, offer.reach, targets) if targets else list(its_own)
    if not aimed_at:
        raise BadValue("targets", "Pick a target.")
    with ledger.step(viewer, USE, dice) as builder:
        applying.apply(builder, offer, aimed_at, past_armour=past_armour)
        if roll.clock == viewer.campaign.clock and roll.result["kind"] != Avoid.kind:
            turns.finish_turn_with_a_use(builder, viewer, roll.character_id)
    roll.sent_in = builder.step
    making.aim(roll, offer, aimed_at)
    roll.save(update_fields=["sent_in", "targets", "offer", "waits"])
    viewer.campaign.announce(secret=roll.secret)
    return builder.step


@operation
def dismiss(viewer: Viewer, roll_ids: Collection[UUID]) -> None:
    """Their offers stop waiting, and what was paid stays paid."""
    require_gm(viewer)
    still_waiting = viewer.campaign.rolls.filter(pk__in=roll_ids, waits=True)
    viewer.campaign.announce(secret=not still_waiting.filter(secret=False).exists())
    still_waiting.update(waits=False)


@operation
def set_scene(viewer: Viewer, edits: Edits) -> None:
    """Its fields are `light` and `surroundings`."""
    require_gm(viewer)
    campaign = viewer.campaign
    changes = merged(edits, {"light": campaign.light, "surroundings": campaign.surroundings})
    if changes.get("light", campaign.light) not in set(Light):
        raise BadValue("light", f"The light is one of {', '.join(Light)}.")
    check_length("surroundings", changes.get("surroundings", ""))
    for name, value in changes.items():
        setattr(campaign, name, value)
    campaign.save(update_fields=changes)
    campaign.announce()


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
    if character.is_object or name not in viewer.campaign.house.rolled:
        raise Refused("That figure is not rolled any more.")
    return making.make(viewer, character, house_check(name, modifier), dice, secret=secret, is_vetted=True)


@operation
def roll_perception(
    viewer: Viewer,
    character_ids: Sequence[UUID],
    asked: Perceive,
    dice: DiceSource = RANDOM_DICE,
) -> list[Roll]:
    """One secret roll for each."""
    require_gm(viewer)
    return [making.make(viewer, each, asked, dice, secret=True) for each in access.several_of(viewer, character_ids)]
