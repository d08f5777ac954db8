"""What a counter or an effect may be. Each check raises `BadValue`."""

from collections.abc import Mapping
from decimal import Decimal

from campaign.bounds import check_name, check_range
from campaign.forms.fields import FormulaField, checked
from campaign.refusals import BadValue
from characters.models import Character, Counter
from rules import limits
from rules.calendar import LONGEST_PASS
from rules.effects import IN_PLAY, MOST_CHANGES
from rules.formulas.checks import check_names, known_names
from rules.formulas.tree import FormulaError


def check_counter(character: Character, counter: Counter) -> None:
    check_name(counter.name)
    check_range("value", counter.value, 0, limits.COUNTER)
    if counter.maximum is not None:
        check_range("maximum", counter.maximum, 1, limits.COUNTER)
    elif counter.refills:
        raise BadValue("maximum", "Say what it refills to.")
    if counter.room < 0:
        raise BadValue("maximum", f"It holds {counter.value}, which is more than that.")
    others = character.counters.exclude(pk=counter.pk)
    if any(other.name.casefold() == counter.name.casefold() for other in others):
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
    """The stats and figures that an effect can add to, as their titles by their keys."""
    if character.is_object:
        return {}
    return (
        IN_PLAY | dict(character.ruleset.targets) | {name: f"House: {name}" for name in character.campaign.house.names}
    )


def checked_amounts(character: Character, amounts: Mapping[str, Decimal | str]) -> dict[str, str]:
    """A new effect's amounts, as they are stored."""
    if len(character.effects_in_force) >= limits.EFFECTS:
        raise BadValue("name", f"The limit is {limits.EFFECTS} effects at a time.")
    if len(amounts) > MOST_CHANGES:
        raise BadValue("amounts", f"An effect adds to {MOST_CHANGES} things at most.")
    formulas = {}
    for target, amount in amounts.items():
        if target not in effect_targets(character):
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
