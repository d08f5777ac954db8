"""The two halves of a use in the ledger: paying for it, and what its targets get."""

from campaign.refusals import Refused
from characters.ledger.dice import asking
from characters.ledger.step_builder import Pending, StepBuilder
from characters.models import Character, Effect
from characters.models.counters import counter_named
from characters.models.ledger import USE
from characters.rolls.log import bare
from rules import limits
from rules.body.actions import Exert
from rules.effects import lasts_longer
from rules.figures import Label
from rules.formulas.tree import folded
from rules.health import Condition, Kind, Outcome
from rules.play.offers import Offer, after_avoidance
from rules.play.using import Cost, holdings, left_after_paying


def pay(builder: StepBuilder, user: Pending, cost: Cost, title: str, row_key: str) -> None:
    """The cost has been found payable."""
    character = user.character
    if not cost.paid_with:
        builder.act(character, Exert(cost.amount, cause=title))
        return
    if counter := counter_named(character.counter_rows, cost.paid_with):
        user.edit_counter(counter, counter.value - cost.amount)
        left = counter.value
    else:
        items = left_after_paying(user.sheet.character.items, cost, row_key)
        quantities = {item.key: item.quantity for item in items}
        for row in character.item_rows:
            if row.quantity != quantities[row.key]:
                user.edit_item(row, quantities[row.key])
        left = holdings((), items).get(folded(cost.paid_with), 0)
    _note(user, USE, title, f"Spends {cost}, leaving {left or 'none'}.")


def apply(builder: StepBuilder, offer: Offer, targets: list[Character], *, past_armour: bool = False) -> None:
    """Those who have died meanwhile are passed over."""
    living = [each for each in builder.of_each(targets) if Condition.DEAD not in each.sheet.health.conditions]
    if not living:
        raise Refused(f"{targets[0]} is dead." if len(targets) == 1 else "They are all dead.")
    for target in living:
        taken = avoided(target, offer) if offer.avoidance else offer
        for action in taken.actions:
            builder.act(target.character, action, past_armour=past_armour)
        if taken.effect_name:
            _lay_effect(target, taken)
        target.action = target.action or {"do": "avoided", "cause": offer.cause}


def avoided(target: Pending, offer: Offer, *, all_or_nothing: bool = False) -> Offer:
    """Rolls the target's avoidance as part of the step, and gives what is left of the offer."""
    with asking(target.character):
        taken, rolled = after_avoidance(offer, target.sheet.roller, target.dice, all_or_nothing=all_or_nothing)
    if rolled:
        shown = bare(rolled) if target.character.has_secret_effects else rolled
        target.outcomes.append(Outcome(target.sheet.clock, Kind.ROLL, shown.sentence))
    return taken


def _lay_effect(target: Pending, offer: Offer) -> None:
    """One of the same name is renewed, so that two blessings are no better than one. It is never cut short."""
    character = target.character
    known = [each for each in character.effects_in_force if not each.secret]
    effect = next((each for each in known if folded(each.name) == folded(offer.effect_name)), None)
    if effect is None and len(character.effects_in_force) >= limits.EFFECTS:
        raise Refused(f"The limit is {limits.EFFECTS} effects at a time.")
    ends_at = None if offer.seconds is None else target.sheet.clock + offer.seconds
    if effect and lasts_longer(effect.ends_at, than=ends_at):
        _note(target, "effect", offer.cause, f"Already under {offer.effect_name}, for longer.")
        return
    laid = effect or Effect(character=character, name=offer.effect_name)
    target.edit_effect(laid, {"amounts": offer.amounts, "ends_at": ends_at})
    _note(target, "effect", offer.cause, f"{'Again under' if effect else 'Under'} {offer.effect_told}.")


def _note(pending: Pending, do: str, cause: str, text: str) -> None:
    pending.action = pending.action or {"do": do, "cause": cause}
    pending.outcomes.append(Outcome(pending.sheet.clock, Kind.NOTE, text, Label.HOUSE))
