"""What passing time does within a step: wounds and fatigue, effects that end, aging, and counters that refill."""

from django.db.models import F

from characters.ledger.step_builder import Pending, StepBuilder
from characters.models import Character, Counter, Effect
from characters.names import listed
from rules import passing
from rules.calendar import DAY
from rules.figures import Label
from rules.health import Condition, Kind, Outcome
from rules.replaying import is_at_rest

MOST_NAMED = 8


def pass_time(builder: StepBuilder, seconds: int, *, stop_early: bool = True, a_nights_sleep: bool = False) -> None:
    """Stops early if one of the party falls."""
    step = builder.step
    on_the_clock = [each for each in builder.as_they_stand(retired=False) if not each.parked]
    moving = builder.of_each(
        each for each in on_the_clock if not is_at_rest(each.ruleset.wounds, builder.state_of(each))
    )
    passed = passing.pass_together([_member(each, stop_early) for each in moving], step.clock_before, seconds)
    step.clock_after = passed.end
    lasted = passed.end - step.clock_before

    slept = {each.character for each in moving if each.sheet.ruleset.wounds.sleeps_through(each.sheet.state, lasted)}
    if a_nights_sleep and lasted == seconds:
        slept |= {each for each in on_the_clock if each.in_the_party}
    for each in moving:
        each.as_time_began = each.sheet
        result = passed.results[each.character]
        if result.outcomes or result.state != each.sheet.state:
            each.take({"do": "pass", "seconds": seconds}, result)
    if passed.stopped_by:
        fallen = [each for each in moving if each.character in passed.stopped_by]
        how = listed([f"{each.character} is {each.sheet.health.word}" for each in fallen], MOST_NAMED)
        step.remark = f"Time stopped early: {how}." if lasted < seconds else f"{how}."
    _end_effects(builder)
    _grow_older(builder)
    _refill_counters(builder, set(on_the_clock), slept)


def _member(pending: Pending, stop_early: bool) -> passing.Member:
    sheet = pending.sheet
    followed = stop_early and pending.character.in_the_party
    return passing.Member(
        pending.character, sheet.ruleset.wounds, sheet.health.course, sheet.state, pending.dice, followed
    )


def _end_effects(builder: StepBuilder) -> None:
    """They end by themselves; this only tells of it."""
    step = builder.step
    ending = (
        Effect.objects.filter(character__in=builder.cast, ends_at__gt=step.clock_before, ends_at__lte=step.clock_after)
        .select_related("character")
        .exclude(character__retired=True)
    )
    known = [each for each in ending if not each.secret]
    for effect, pending in zip(known, builder.of_each(each.character for each in known), strict=True):
        pending.tell(Outcome(effect.ends_at or 0, Kind.CONDITION, f"{effect} ends.", Label.HOUSE))
    if secrets := [f"{each} has ended for {each.character}" for each in ending if each.secret]:
        step.remark = f"{step.remark} {listed(secrets, MOST_NAMED)}.".strip()


def _grow_older(builder: StepBuilder) -> None:
    if builder.campaign.house.aging:
        for each in builder.everyone(retired=False, born_at__isnull=False):
            for outcome in each.sheet.new_ages(builder.step.clock_after):
                each.tell(outcome)


def _refill_counters(builder: StepBuilder, on_the_clock: set[Character], slept: set[Character]) -> None:
    """After a night's sleep, or a day or more of ordinary life, which has one in it."""
    step = builder.step
    a_day = step.clock_after - step.clock_before >= DAY
    if not (a_day or slept):
        return
    low = Counter.objects.filter(character__in=builder.cast, refills=True, value__lt=F("maximum"))
    counters = list(low)
    owner_ids = {each.character_id for each in counters}
    owners = {each.character.pk: each for each in builder.of_each(c for c in on_the_clock if c.pk in owner_ids)}
    for counter in counters:
        owner = counter.character_id and owners.get(counter.character_id)
        if not owner or {Condition.DEAD, Condition.DYING} & set(owner.sheet.health.conditions):
            continue
        if owner.character in slept or (a_day and not owner.sheet.ruleset.wounds.is_kept_awake(owner.sheet.state)):
            owner.edit_counter(counter, counter.value + counter.room)
            owner.tell(Outcome(step.clock_after, Kind.NOTE, f"{counter} refills to {counter.value}.", Label.HOUSE))
