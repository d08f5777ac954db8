"""The one writer of health and of the clock. Each action is one step, stored whole."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db.models import Exists, Max, OuterRef, QuerySet, Subquery

from campaign.access import Viewer
from campaign.models import Campaign
from campaign.refusals import Refused
from campaign.writing import operation
from characters.ledger.courses import new_courses
from characters.ledger.dice import RANDOM_DICE, DiceSource
from characters.ledger.injuries import BATCH, InjuryChanges
from characters.ledger.step_builder import StepBuilder
from characters.models import Character, Counter, Entry, RecordedCourse, Roll, Step

Values = ParamSpec("Values")


@contextmanager
def step(viewer: Viewer, do: str, dice: DiceSource = RANDOM_DICE) -> Iterator[StepBuilder]:
    """Stores all that is done to the builder, or none of it. For an operation, which has checked the right."""
    builder = StepBuilder(viewer, do, dice)
    yield builder
    store(builder)


def store(builder: StepBuilder) -> Step:
    """For an operation that learns only on the way whether it has a step to write."""
    return FinishedStep(builder).store()


def step_operation(
    work_out: Callable[Concatenate[Viewer, Values], StepBuilder],
) -> Callable[Concatenate[Viewer, Values], Step]:
    """`@operation` for a step that may touch everyone. The function writes nothing, and returns its builder.

    It runs before the lock is taken, since on SQLite that lock is the whole site's. If anything has changed in the
    campaign by then, it runs again under the lock.
    """

    @wraps(work_out)
    def run(viewer: Viewer, /, *args: Values.args, **kwargs: Values.kwargs) -> Step:
        def attempt() -> FinishedStep | Refused:
            try:
                return FinishedStep(work_out(viewer, *args, **kwargs))
            except Refused as refusal:
                return refusal

        # The lock will tell of a campaign that has been deleted.
        with suppress(Campaign.DoesNotExist):
            viewer.campaign.refresh_from_db()
        version = viewer.campaign.gm_version
        was_gm = viewer.is_gm
        ahead = attempt()

        @operation
        def under_the_lock(viewer: Viewer) -> Step:
            still_holds = viewer.campaign.gm_version == version and viewer.is_gm == was_gm
            finished = ahead if still_holds else attempt()
            if isinstance(finished, Refused):
                raise finished
            return finished.store()

        return under_the_lock(viewer)

    run.is_operation = True  # type: ignore[attr-defined]
    return run


def last_number(campaign: Campaign) -> int:
    return int(campaign.steps.aggregate(last=Max("number"))["last"] or 0)


def copy_latest_states(characters: QuerySet[Character]) -> None:
    """Gives each the state in their latest entry, in one query."""
    own = Entry.objects.filter(character=OuterRef("pk"))
    characters.filter(Exists(own)).update(health=Subquery(own.order_by("-pk").values("state")[:1]))


class FinishedStep:
    """All the rows of a step, ready to be written."""

    def __init__(self, builder: StepBuilder) -> None:
        self.builder = builder
        self.touched = builder.touched()
        self.entries = [each.entry(builder.step) for each in self.touched]
        self.injuries = InjuryChanges(self.touched)
        self.courses = new_courses(builder) if builder.step.clock_after > builder.step.clock_before else []

    def store(self) -> Step:
        step = self.builder.step
        campaign = self.builder.campaign
        step.number = last_number(campaign) + 1
        step.save()
        for rewrite in self.builder.rewrites:
            rewrite.store()
        RecordedCourse.objects.bulk_create(self.courses, BATCH)
        if self.entries:
            Entry.objects.bulk_create(self.entries, BATCH)
            copy_latest_states(Character.objects.filter(pk__in=step.entries.values("character")))
            self._store_edits()
            self.injuries.store()
        if step.undoes:
            # An offer waits again when only its applying is undone.
            Roll.objects.filter(sent_in=step.undoes).update(waits=True, sent_in=None)
            Roll.objects.filter(used_in=step.undoes).update(waits=False, used_in=None)
        if encounter := self.builder.moved_encounter:
            encounter.save(update_fields=["round", "turn", "acted"])
        if step.moved_the_clock:
            campaign.clock = step.clock_after
            campaign.save(update_fields=["clock"])
        if step.clock_after < step.clock_before:
            # Edits outlast the time that is taken back, so they now belong to the instant that it returns to.
            campaign.former_values.filter(clock__gt=campaign.clock).update(clock=campaign.clock)
        in_sight = step.moved_the_clock or self.builder.moved_a_visible_turn
        campaign.announce(secret=not in_sight and all(each.character.is_secret for each in self.touched))
        return step

    def _store_edits(self) -> None:
        for column in {column for each in self.touched for column in each.columns}:
            changed = [each.character for each in self.touched if column in each.columns]
            Character.objects.bulk_update(changed, [column], BATCH)
        if counters := [counter for each in self.touched for counter in each.counters]:
            # Django builds a `bulk_update` several times more slowly, and the lock is held meanwhile.
            Counter.objects.bulk_create(
                counters, BATCH, update_conflicts=True, unique_fields=["id"], update_fields=["value"]
            )
        for each in self.touched:
            for row in each.rows:
                row.save()
            for effect in each.effects_gone:
                effect.delete()
