"""The one writer of health and of the clock. Each action is one step, in one transaction; nothing is edited."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import SystemRandom
from typing import Any
from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import F, Max, Q

from campaign import stored
from campaign.models import Campaign, User
from characters.health import injuries
from characters.models import Character, Entry, Step
from characters.sheet import Sheet
from rules.actions import Action
from rules.dice import Dice
from rules.health import Refused, Result


class AlreadyRecorded(Refused):
    def __init__(self) -> None:
        super().__init__("That was already recorded, so it was not counted twice.")


@dataclass(frozen=True)
class Request:
    """Who asks, and the id of the form that they sent."""

    by: User
    id: UUID


@transaction.atomic
def record(character: Character, action: Action, request: Request) -> Step:
    campaign = character.campaign
    asked = {"do": action.do, **stored.dump(action)}
    step = _begin(campaign, action.do, request, what=(character.pk, asked))
    character = _freshly_read(campaign, pk=character.pk)[0]
    sheet, dice = Sheet.of(character), Dice(SystemRandom())
    result = campaign.ruleset.wounds.act(sheet.profile, sheet.state, action, campaign.clock, dice)
    _finish(step, [_entry(step, character, asked, dice, result)])
    return step


@transaction.atomic
def pass_time(campaign: Campaign, seconds: int, request: Request) -> Step:
    step = _begin(campaign, "pass", request, what=seconds)
    step.clock_after += seconds
    entries = []
    for character in _freshly_read(campaign, retired=False):
        sheet, dice = Sheet.of(character), Dice(SystemRandom())
        result = campaign.ruleset.wounds.pass_time(sheet.profile, sheet.state, campaign.clock, seconds, dice)
        if result.state != sheet.state or result.outcomes:
            entries.append(_entry(step, character, {"do": "pass", "seconds": seconds}, dice, result))
    _finish(step, entries)
    return step


@transaction.atomic
def undo(target: Step, by: User) -> Step:
    campaign = target.campaign
    step = _begin(campaign, "undo", Request(by, target.pk), what=None)
    if target.undoes_id:
        raise Refused("An undo cannot be undone. Record the action again instead.")
    if later := _step_in_the_way(target):
        names = ", ".join(entry.character.name for entry in later.entries.select_related("character")[:5])
        what = f"{later.title}: {names}" if names else later.title
        raise Refused(f"Step {later.number} ({what}) came later and is in the way. Undo that first.")
    step.undoes, step.clock_after = target, target.clock_before
    entries = []
    for undone in target.entries.all():
        character = _freshly_read(campaign, pk=undone.character_id)[0]
        before = character.entries.filter(pk__lt=undone.pk).last()
        entries.append(
            Entry(step=step, character=character, action={"do": "undo"}, state=before.state if before else {})
        )
    _finish(step, entries)
    return step


def _step_in_the_way(target: Step) -> Step | None:
    later = target.campaign.steps.standing().filter(number__gt=target.number)
    if target.moved_the_clock:
        # Putting the clock back would leave any later step in the future.
        return later.first()
    touches_them = Q(entries__character__in=target.entries.values("character"))
    return later.filter(touches_them | ~Q(clock_after=F("clock_before"))).first()


def _begin(campaign: Campaign, do: str, request: Request, what: object) -> Step:
    campaign.lock()
    # A stale page can send an old form id with a new action, and that is no repeat.
    request_id = uuid5(request.id, f"{do} {what}")
    if campaign.steps.filter(request_id=request_id).exists():
        raise AlreadyRecorded
    return Step(
        campaign=campaign,
        number=(campaign.steps.aggregate(last=Max("number"))["last"] or 0) + 1,
        request_id=request_id,
        do=do,
        by=request.by,
        by_name=request.by.username,
        clock_before=campaign.clock,
        clock_after=campaign.clock,
    )


def _freshly_read(campaign: Campaign, **which: Any) -> list[Character]:
    return list(campaign.characters.filter(**which).select_related("species").prefetch_related("skills", "items"))


def _entry(step: Step, character: Character, action: dict[str, Any], dice: Dice, result: Result[Any]) -> Entry:
    outcomes = [stored.dump(outcome) for outcome in result.outcomes]
    state = stored.dump(result.state)
    return Entry(step=step, character=character, action=action, dice=dice.used, outcomes=outcomes, state=state)


def _finish(step: Step, entries: Iterable[Entry]) -> None:
    step.save()
    for entry in Entry.objects.bulk_create(entries):
        entry.character.health = entry.state
        entry.character.save(update_fields=["health"])
        injuries.follow(entry)
    if step.moved_the_clock:
        step.campaign.clock = step.clock_after
        step.campaign.save(update_fields=["clock"])
