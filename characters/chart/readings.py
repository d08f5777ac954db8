"""What each part had lost, and what its maximum was, through a stretch of time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Q

from characters.access import CharacterAccess
from characters.ledger import past
from characters.models import Character, Entry
from characters.models.ledger import WOUND_RULES
from characters.rewinding import unhurt_at_each
from characters.sheet import Sheet, public_sheet
from rules.actions import Part
from rules.forecast import wounds_ahead
from rules.health import Wound, WoundRules

MOST_ENTRIES = 300
Losses = list[tuple[int, Mapping[Part, int]]]
# Each holds until the next. An empty one is not on record.
Maxima = list[tuple[int, Mapping[Part, int]]]


def past_losses(
    character: Character, numbers: past.Numbers, start: int, end: int, instants: Sequence[int]
) -> Losses | None:
    """After each entry, and at those `instants` that lie within a pass. None if there are too many entries to read."""
    standing = past.standing(character).defer("search_words")
    newest_first = standing.filter(step__clock_before__lte=end).reverse()
    ends = newest_first.values_list("step__clock_after", flat=True)[: MOST_ENTRIES + 1]
    during = sum(at >= start for at in ends)
    if during > MOST_ENTRIES:
        return None
    entries = list(newest_first[: during + 1])[::-1]
    earlier = entries.pop(0) if len(entries) > during else None
    readings = _backdated(list(_read(numbers, earlier, entries, instants)))
    opening = [wounds for at, wounds in readings if at <= start][-1:] or [()]
    inside = (each for each in readings if start < each[0] <= end)
    return [(at, _by_part(character.ruleset.wounds, wounds)) for at, wounds in ((start, opening[0]), *inside)]


def _read(
    numbers: past.Numbers, earlier: Entry | None, entries: list[Entry], instants: Sequence[int]
) -> Iterator[tuple[int, tuple[Wound, ...]]]:
    state: Any = earlier.loaded_state if earlier else None
    if earlier:
        yield earlier.step.clock_after, state.wounds
    for entry in entries:
        step = entry.step
        before = state or WOUND_RULES[entry.rules].state_type()
        state = entry.loaded_state
        if step.moved_the_clock:
            yield step.clock_before, before.wounds
        samples = (at for at in instants if step.clock_before < at < step.clock_after)
        inside = sorted({*samples, *past.hits_during(entry)})
        if inside and (before.wounds or state.wounds_taken > before.wounds_taken):
            on_the_way = past.states_during(numbers, entry, before, inside)
            yield from [(at, each.wounds) for at, each in on_the_way] or _as_told(entry, before.wounds)
        yield step.clock_after, state.wounds


def _as_told(entry: Entry, wounds: tuple[Wound, ...]) -> Iterator[tuple[int, tuple[Wound, ...]]]:
    """A pass that cannot be played again still tells when each wound closed."""
    for outcome in entry.loaded_outcomes:
        if outcome.closed:
            wounds = tuple(each for each in wounds if each.number != outcome.wound)
            yield outcome.at, wounds


def _backdated(readings: list[tuple[int, tuple[Wound, ...]]]) -> list[tuple[int, tuple[Wound, ...]]]:
    """A wound from paper was there, as it was written in, from the day on which it was taken."""
    seen: set[int] = set()
    late: list[tuple[int, Wound]] = []
    for at, wounds in readings:
        late += [(at, each) for each in wounds if each.number not in seen and each.taken_at < at]
        seen.update(each.number for each in wounds)
    for first_seen, wound in late:
        place = sum(at <= wound.taken_at for at, _ in readings)
        readings.insert(place, (wound.taken_at, readings[place - 1][1] if place else ()))
        for index, (at, wounds) in enumerate(readings[place:], place):
            if at > first_seen or any(each.number == wound.number for each in wounds):
                break
            readings[index] = at, (*wounds, wound)
    return readings


def future_losses(sheet: Sheet, instants: Iterable[int], *, care: bool) -> Losses:
    rules = sheet.ruleset.wounds
    ahead = [sheet.clock, *(at for at in instants if at > sheet.clock)]
    found = wounds_ahead(rules, sheet.health.course, sheet.state, ahead, care=care)
    return [(at, _by_part(rules, wounds)) for at, wounds in zip(ahead, found, strict=True)]


def _by_part(rules: WoundRules[Any, Any], wounds: Iterable[Wound]) -> Counter[Part]:
    lost: Counter[Part] = Counter()
    for wound in wounds:
        lost[wound.part if rules.has_parts else Part.BODY] += wound.left
    return lost


def maxima(
    character_access: CharacterAccess, sheet: Sheet, numbers: past.Numbers, start: int, *, with_secrets: bool
) -> Maxima:
    """From `start` on, and as age and the ends of effects will change them."""
    rules = WOUND_RULES[sheet.ruleset.wounds.key]
    character = character_access.character

    def in_view(instants: Iterable[int]) -> list[int]:
        return sorted({start, *(at for at in instants if start < at < sheet.clock)})

    if with_secrets or not _has_had_a_secret_effect(character):
        profiles = [(at, numbers.known_profile(at, rules)) for at in in_view(numbers.instants)]
    else:
        # The ledger's numbers would give the secret away, so each day's sheet is read as the player knew it.
        # Nor does the ledger note an effect that a secret one cancels.
        laid = character.former_values.filter(kind="effect").values_list("clock", flat=True)
        ended = filter(None, character.effects.values_list("ends_at", flat=True))
        instants = in_view([*numbers.new_profiles_at, *laid, *ended])
        read = {at: _public_profile(then, rules) for at, then in unhurt_at_each(character_access, instants)}
        profiles = [(at, read.get(at)) for at in instants]
    profiles += [(sheet.clock, sheet.health.profile), *sheet.health.course.changes]
    return [(at, {} if profile is None else _maxima_of(rules, profile)) for at, profile in profiles]


def _has_had_a_secret_effect(character: Character) -> bool:
    former = character.former_values.filter(Q(value__secret=True) | Q(column="secret"), kind="effect")
    return character.effects.filter(secret=True).exists() or former.exists()


def _public_profile(then: Character, rules: WoundRules[Any, Any]) -> Any:
    return public_sheet(then).health.profile if then.ruleset.wounds.key == rules.key else None


def _maxima_of(rules: WoundRules[Any, Any], profile: Any) -> Mapping[Part, int]:
    return profile.maxima if rules.has_parts else {Part.BODY: rules.pools(profile, rules.state_type())[0].maximum}
