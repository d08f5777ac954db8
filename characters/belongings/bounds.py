"""What a counter or an effect may be. Each check raises `BadValue`."""

from collections.abc import Mapping
from decimal import Decimal

from campaign.bounds import check_range
from campaign.forms.fields import FormulaField, checked
from campaign.refusals import BadValue, Refused
from characters.access import CharacterAccess
from characters.belongings.holders import Lot
from characters.models import Character, Counter
from characters.models.counters import counter_named
from rules import limits
from rules.calendar import LONGEST_PASS
from rules.effects import IN_PLAY, MOST_CHANGES, is_of_one_roll, title_of
from rules.formulas.checks import check_names, known_names, known_targets
from rules.formulas.tree import FormulaError


def check_unlocked(character_access: CharacterAccess, counter: Counter) -> None:
    if counter.locked and character_access.proposes:
        raise Refused(f"The GM has locked {counter}.")


def check_free_to_move(character_access: CharacterAccess, lots: list[Lot]) -> None:
    """Nothing goes out of a locked counter or into one, as training points would by way of a friend."""
    own = character_access.character.counter_rows
    for thing, _ in lots:
        if isinstance(thing, Counter):
            check_unlocked(character_access, counter_named(own, thing.name) or Counter.new(thing.name))


def check_counter(character_access: CharacterAccess, counter: Counter) -> None:
    character = character_access.character
    counter.check_bounds()
    had_that_name = character.counters.filter(pk=counter.pk, name=counter.name)
    if counter.is_training_points and character_access.proposes and not had_that_name.exists():
        raise BadValue("name", "Training points come from your GM.")
    others = character.counters.exclude(pk=counter.pk)
    if counter_named(others, counter.name):
        raise BadValue("name", "There is a counter of that name already.")
    if len(others) >= limits.COUNTERS:
        raise BadValue("name", f"The limit is {limits.COUNTERS} counters on a character.")


def check_count(amount: int, held: int, room: int) -> None:
    check_range("amount", abs(amount), 1, limits.COUNTER)
    if -amount > held:
        raise BadValue("amount", f"There {'is' if held == 1 else 'are'} only {held}." if held else "None is left.")
    if amount > room:
        raise BadValue("amount", f"There is room for only {room} more.")


def effect_targets(character: Character) -> dict[str, str]:
    """What an effect on them can add to, as titles by their keys."""
    rows = (*character.item_rows, *character.power_rows, *character.skill_rows)
    own = [f"{what.capitalize()}[{row}]" for row in rows for what in ("chance", "damage") if getattr(row, what)]
    figures = {} if character.is_object else known_targets(character.ruleset, character.campaign.house)
    return IN_PLAY | {target: title_of(target) for target in own} | figures


def checked_amounts(character: Character, amounts: Mapping[str, Decimal | str]) -> dict[str, str]:
    """A new effect's amounts, as they are stored."""
    if len(character.effects_in_force) >= limits.EFFECTS:
        raise BadValue("name", f"The limit is {limits.EFFECTS} effects at a time.")
    if len(amounts) > MOST_CHANGES:
        raise BadValue("amounts", f"An effect adds to {MOST_CHANGES} things at most.")
    targets = effect_targets(character)
    formulas = {}
    for target, amount in amounts.items():
        if target not in targets and not is_of_one_roll(target):
            raise BadValue("amounts", f"{character} has no “{target}” to add to.")
        formulas[target] = checked("amounts", FormulaField(), amount if isinstance(amount, str) else f"{amount:f}")
        try:
            check_names(formulas[target], known_names(character.ruleset, character.campaign.house))
        except FormulaError as error:
            raise BadValue("amounts", f"{formulas[target]}: {error}") from error
    return formulas


def end_of_effect(now: int, lasts: int | None, until: int | None) -> int | None:
    if lasts is not None and until is not None:
        raise BadValue("until", "Give a length or a date, not both.")
    ends_at = until if lasts is None else now + lasts
    if ends_at is not None and not now < ends_at <= now + LONGEST_PASS:
        field = "until" if lasts is None else "lasts"
        raise BadValue(field, f"It must end within the next {limits.PASS_YEARS:,} years.")
    return ends_at
