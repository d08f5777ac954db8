"""The one writer of health and of the clock. Each action is one step, in one transaction; nothing is edited."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.db.models import F, Max, Q

from campaign import stored
from campaign.models import Campaign, User
from characters.ledger import edits, injuries
from characters.ledger.step_builder import Request, StepBuilder
from characters.models import Character, Entry, Step
from rules.actions import Action
from rules.health import Refused, Result
from rules.rulesets import Ruleset

CHANGE_RULES = "change_rules"


class AlreadyRecorded(Refused):
    def __init__(self) -> None:
        super().__init__("That was already recorded, so it was not counted twice.")


@contextmanager
def step(campaign: Campaign, do: str, request: Request, what: object) -> Iterator[StepBuilder]:
    """Stores all that is done to the draft, or none of it. `what` tells this request from another of its form."""
    with transaction.atomic():
        campaign.lock()
        # A stale page can send an old form id with a new action, and that is no repeat.
        request_id = _request_id(request.id, do, what)
        if campaign.steps.filter(request_id=request_id).exists():
            raise AlreadyRecorded
        begun = Step(
            campaign=campaign,
            number=last_number(campaign) + 1,
            request_id=request_id,
            do=do,
            by=request.by,
            by_name=request.by.username,
            clock_before=campaign.clock,
            clock_after=campaign.clock,
        )
        draft = StepBuilder(begun, request)
        yield draft
        _store(draft)


def record(character: Character, action: Action, request: Request) -> Step:
    with step(character.campaign, action.do, request, what=(character.pk, action)) as draft:
        draft.act(character, action)
    return draft.step


def pass_time(campaign: Campaign, seconds: int, request: Request) -> Step:
    with step(campaign, "pass", request, what=seconds) as draft:
        draft.pass_time(seconds)
    return draft.step


def undo(target: Step, by: User) -> Step:
    with step(target.campaign, "undo", Request(by, target.pk), what=None) as draft:
        _check_it_can_be_undone(target)
        draft.step.undoes, draft.step.clock_after = target, target.clock_before
        if was := target.turn_before:
            for encounter in target.campaign.encounters.filter(pk=was["encounter"]):
                whose = encounter.combatants.filter(character=was["turn"]).values_list("character", flat=True).first()
                draft.move_turn(encounter, was["round"], whose)
        for undone in target.entries.select_related("character"):
            pending = draft.of(undone.character)
            before = undone.character.entries.filter(pk__lt=undone.pk).last()
            state = stored.load(pending.sheet.ruleset.wounds.state_type, before.state if before else {})
            pending.take({"do": "undo"}, Result(state))
            pending.edits = edits.reverse(pending.character, undone.edits)
    return draft.step


def change_wound_rules(campaign: Campaign, ruleset: Ruleset, request: Request) -> Step:
    with step(campaign, CHANGE_RULES, request, what=ruleset.key) as draft:
        everyone = draft.everyone(is_object=False)
        if hurt := [each.character.name for each in everyone if each.sheet.health.is_harmed]:
            names = ", ".join(hurt[:8]) + (f" and {len(hurt) - 8} more" if hurt[8:] else "")
            raise Refused(f"The wound rules can change only while nobody is hurt or tired, retired or not: {names}.")
        for each in everyone:
            each.sheet = replace(each.sheet, ruleset=ruleset)
            if each.character.health:
                fresh = ruleset.wounds.state_type(wounds_taken=each.sheet.state.wounds_taken)
                each.take({"do": CHANGE_RULES}, Result(fresh))
        campaign.log_rule(request.by, "Rules", campaign.ruleset.name, ruleset.name)
        campaign.ruleset_key = ruleset.key
        campaign.save(update_fields=["ruleset_key"])
    return draft.step


def take_in(character: Character, history: list[Entry]) -> None:
    """Gives a new character the past that their file tells of, a step to an entry. The caller holds the lock."""
    for number, entry in enumerate(history, last_number(character.campaign) + 1):
        entry.step.number, entry.step.imported = number, True
    copy_in([entry.step for entry in history], history)
    _catch_up(character)


def copy_in(steps: list[Step], entries: list[Entry]) -> None:
    """Stores history that was made elsewhere, and has been checked. A new campaign is then ready to `resume`."""
    for each in steps:
        # An undo is known by its target, which is what keeps a step from being undone twice.
        each.request_id = _request_id(each.undoes_id, "undo", None) if each.undoes_id else uuid4()
    Step.objects.bulk_create(steps)
    Entry.objects.bulk_create(entries)


def resume(campaign: Campaign, clock: int) -> None:
    campaign.clock = clock
    campaign.save(update_fields=["clock"])
    for character in campaign.characters.all():
        _catch_up(character)


def _catch_up(character: Character) -> None:
    if latest := character.entries.last():
        character.health = latest.state
        character.save(update_fields=["health"])
        injuries.rebuild(character)


def _request_id(form_id: UUID, do: str, what: object) -> UUID:
    return uuid5(form_id, f"{do} {what}")


def last_number(campaign: Campaign) -> int:
    return int(campaign.steps.aggregate(last=Max("number"))["last"] or 0)


def _check_it_can_be_undone(target: Step) -> None:
    if target.imported:
        raise Refused("That happened before this character was imported, so it cannot be undone here.")
    if target.undoes_id:
        raise Refused("An undo cannot be undone. Record the action again instead.")
    if change := target.campaign.steps.filter(do=CHANGE_RULES, imported=False, number__gte=target.number).first():
        raise Refused(f"Step {change.number} changed the wound rules, and an undo cannot reach back past that.")
    if target.moved_the_clock and target.campaign.steps.filter(imported=True, number__gt=target.number).exists():
        raise Refused("A character's history has been imported since, and the clock cannot go back past that.")
    later = target.campaign.steps.standing().filter(number__gt=target.number)
    # Putting the clock back would leave any later step in the future.
    if not target.moved_the_clock:
        touches_them = Q(entries__character__in=target.entries.values("character"))
        if target.turn_before:
            touches_them |= Q(turn_before__isnull=False)
        later = later.filter(touches_them | ~Q(clock_after=F("clock_before")))
    if in_the_way := later.first():
        names = ", ".join(entry.character.name for entry in in_the_way.entries.select_related("character")[:5])
        what = f"{in_the_way.title}: {names}" if names else in_the_way.title
        raise Refused(f"Step {in_the_way.number} ({what}) came later and is in the way. Undo that first.")


def _store(draft: StepBuilder) -> None:
    draft.step.save()
    entries = Entry.objects.bulk_create(draft.entries())
    in_sight = draft.step.moved_the_clock or draft.moved_a_visible_turn
    draft.campaign.announce(secret=not in_sight and all(entry.character.is_secret for entry in entries))
    for entry in entries:
        entry.character.health = entry.state
        entry.character.save(update_fields=["health"])
        injuries.follow(entry)
    if draft.step.moved_the_clock:
        draft.campaign.clock = draft.step.clock_after
        draft.campaign.save(update_fields=["clock"])
