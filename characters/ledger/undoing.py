"""Working out the step that takes another back."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from campaign import stored
from campaign.direct import has_rows_with
from campaign.models import Campaign
from characters.ledger.edits import COUNTER, EFFECT, ITEM, Edit
from characters.ledger.rewriting import restore
from characters.ledger.step_builder import Pending, StepBuilder
from characters.models import Counter, Entry, Roll, Step
from characters.models.ledger import CHANGE_RULES, CORRECTION, STANDING, USE
from rules import limits
from rules.health import Refused, Result


def take_back(builder: StepBuilder, target: Step) -> None:
    _check_it_can_be_undone(builder.campaign, target)
    builder.step.undoes = target
    builder.step.clock_after = target.clock_before
    if target.do == CORRECTION:
        restore(builder, target)
        return
    if was := target.turn_before:
        for encounter in builder.campaign.encounters.filter(pk=was["encounter"]):
            # A campaign file leaves out a turn that was nobody's.
            whose = encounter.combatants.filter(character=was.get("turn")).values_list("character", flat=True).first()
            builder.move_turn(encounter, was["round"], whose, was.get("acted", []))

    earlier = Entry.objects.filter(character=OuterRef("character"), pk__lt=OuterRef("pk")).order_by("-pk")
    undone = target.entries.annotate(state_before=Subquery(earlier.values("state")[:1]))
    touched = {each.character.pk: each for each in builder.everyone(entries__step=target)}
    counters = Counter.objects.filter(character__entries__step=target)
    counters_by_name = {f"{COUNTER}{each.pk}": each for each in counters}
    for character_id, state_before, edits in undone.values_list("character", "state_before", "edits"):
        pending = touched[character_id]
        pending.take({"do": "undo"}, Result(stored.load(pending.sheet.ruleset.wounds.state_type, state_before or {})))
        for edit in reversed(edits):
            _reverse(pending, edit, counters_by_name)


def _reverse(pending: Pending, edit: Edit, counters: dict[str, Counter]) -> None:
    """What was spent or gained since stays so, and what has been removed since stays away."""
    what = edit["what"]
    if what.startswith(COUNTER):
        if counter := counters.get(what):
            pending.edit_counter(counter, _put_back(counter.value, edit, counter.value + counter.room))
    elif what.startswith(ITEM):
        for item in pending.character.items.filter(key=what.removeprefix(ITEM)):
            pending.edit_item(item, _put_back(item.quantity, edit, limits.QUANTITY))
    elif what.startswith(EFFECT):
        for effect in pending.character.effects.filter(pk=what.removeprefix(EFFECT)):
            pending.edit_effect(effect, edit["before"])
    else:
        pending.edit(what, edit["before"])


def _put_back(held: int, edit: Edit, most: int) -> int:
    return int(min(max(held - (edit["after"] - edit["before"]), 0), most))


def can_be_undone(campaign: Campaign, target: Step) -> bool:
    # Once time has passed since, that pass is in the way.
    if not target.stands or target.clock_after != campaign.clock:
        return False
    # It is usually the latest step, and that is much quicker to ask.
    later = has_rows_with(Step, "campaign_id", campaign.pk, "AND number > %s", target.number)
    if not later and target.do != CHANGE_RULES:
        return True
    return not _in_the_way(campaign, target).exists()


def undoable_among(campaign: Campaign, newest_first: Iterable[Step]) -> list[Step]:
    """Most are behind a later one about the same character, and the database need not be asked of those."""
    found = []
    touched_later: set[UUID] = set()
    for step in newest_first:
        touched = {entry.character_id for entry in step.summary.entries}
        if touched_later.isdisjoint(touched) and can_be_undone(campaign, step):
            found.append(step)
        if step.stands:
            touched_later |= touched
    return found


def _check_it_can_be_undone(campaign: Campaign, target: Step) -> None:
    if target.is_undone:
        raise Refused("That has been undone already.")
    if target.imported:
        raise Refused("That happened before this character was imported, so it cannot be undone here.")
    if target.undoes_id:
        raise Refused("An undo cannot be undone. Record the action again instead.")
    in_the_way = _in_the_way(campaign, target)
    latest = in_the_way.first()
    if latest is None:
        return
    if change := in_the_way.filter(do=CHANGE_RULES, imported=False).first():
        raise Refused(f"Step {change.number} changed the wound rules, and an undo cannot reach back past that.")
    if in_the_way.filter(imported=True).exists():
        raise Refused("A character's history has been imported since, and the clock cannot go back past that.")
    names = ", ".join(entry.character.name for entry in latest.entries.select_related("character")[:5])
    what = f"{latest.title}: {names}" if names else latest.title
    raise Refused(f"Step {latest.number} ({what}) came later and is in the way. Undo that first.")


def _in_the_way(campaign: Campaign, target: Step) -> QuerySet[Step]:
    """The steps that keep a standing one from being undone. A change of rules is in its own way."""
    later = Q(STANDING, number__gt=target.number)
    if target.moved_the_clock:
        # Putting the clock back would leave any later step in the future.
        later |= Q(imported=True)
    else:
        touches_them = Q(entries__character__in=target.entries.values("character"))
        # A correction may have struck their entry out of it.
        touches_them |= Q(pk__in=target.former_entries.values("replaced_in"))
        if target.turn_before:
            touches_them |= Q(turn_before__isnull=False)
        if target.do == USE:
            # What was paid for comes back only once its result has been taken back.
            touches_them |= Q(pk__in=Roll.objects.filter(used_in=target).values("sent_in"))
        later &= touches_them | ~Q(clock_after=F("clock_before"))
    return campaign.steps.filter(later | Q(do=CHANGE_RULES, imported=False), number__gte=target.number)
