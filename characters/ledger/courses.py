"""Records the numbers under which time passes for everyone, hurt or not, whenever they have changed."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, Subquery

from characters.ledger import hits
from characters.ledger.moves import dump_profile, dump_worn
from characters.ledger.step_builder import StepBuilder
from characters.models import Change, Character, Effect, Entry, RecordedCourse
from characters.sheet import Sheet


def new_courses(builder: StepBuilder) -> list[RecordedCourse]:
    """For a step that passes time. Sheets are dear, so one is worked out only if something may have changed it."""
    now = builder.step.clock_before
    latest = RecordedCourse.objects.filter(character=OuterRef("pk")).order_by("-pk")
    everyone = builder.cast.annotate(
        latest=Subquery(latest.values("pk")[:1]), since=Subquery(latest.values("since")[:1])
    )
    in_hand = Q(pk__in=[each.character.pk for each in builder.in_hand])
    in_doubt = everyone.filter(Q(since=None) | Q(since__gt=now) | in_hand | _may_have_changed(builder))
    recorded = RecordedCourse.objects.filter(pk__in=in_doubt.values("latest"))
    by_character = {each.character_id: each for each in recorded}
    courses = (
        course_of(each.character, each.as_time_began or each.sheet)
        for each in builder.of_each(in_doubt.only("campaign"))
    )
    return [each for each in courses if not _goes_on_as(by_character.get(each.character_id), each)]


def course_of(character: Character, sheet: Sheet) -> RecordedCourse:
    rules = sheet.ruleset.wounds
    course = sheet.health.course
    profiles: list[list[Any]] = []
    for at, profile in ((sheet.clock, course.profile), *course.changes):
        keys = dump_profile(rules, profile)
        if not profiles or keys != profiles[-1][1]:
            profiles.append([at, keys])
    return RecordedCourse(
        character=character,
        since=sheet.clock,
        rules=rules.key,
        on_the_clock=character.on_the_clock,
        profiles=profiles,
        armour=dump_worn(hits.worn_by(sheet)),
    )


def _may_have_changed(builder: StepBuilder) -> Q:
    """Since time last passed: an edit is logged, and a step has entries.

    A change to a species is not logged. It counts only under an effect, or with aging, which has every sheet in hand.
    """
    campaign = builder.campaign
    passes = campaign.steps.standing().filter(clock_after__gt=F("clock_before"))
    last_pass = passes.values_list("number", "clock_before", "at").first()
    number, began, at = last_pass or (0, campaign.clock, None)
    edits = Change.objects.filter(character=OuterRef("pk"), clock__gte=campaign.clock)
    if at:
        # The real time only lets an index skip years of edits.
        edits = edits.filter(at__gte=at - timedelta(days=1))
    stepped = Entry.objects.filter(step__in=campaign.steps.filter(number__gt=number).values("pk"))
    effects = Effect.objects.filter(Q(ends_at=None) | Q(ends_at__gt=began), character=OuterRef("pk"))
    return (
        Q(Exists(campaign.rule_changes.filter(clock__gte=campaign.clock)))
        | Q(Exists(edits))
        | Q(Exists(effects))
        | Q(pk__in=stepped.values("character"))
    )


def _goes_on_as(old: RecordedCourse | None, new: RecordedCourse) -> bool:
    if old is None or old.since > new.since:
        return False
    *_, (_, present) = (each for each in old.profiles if each[0] <= new.since)
    from_now_on = [[new.since, present], *(each for each in old.profiles if each[0] > new.since)]
    same = all(getattr(old, name) == getattr(new, name) for name in ("rules", "on_the_clock", "armour"))
    return same and from_now_on == new.profiles
