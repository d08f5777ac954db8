"""Rolls, steps and notes as one viewer may know them, and the feed of all three."""

from uuid import UUID

from campaign.access import Viewer
from campaign.refusals import BadValue
from characters import history_access
from characters.api.replies import Feed, FeedNote, FeedStep, Named, OutcomeReply, RollReply
from characters.journal.events import NoteEvent
from characters.models import Character, Entry, Note, Roll, Step
from characters.rolls.log import ShownRoll
from characters.templatetags.sheets import cause_of

BEGINNING = "0"
ITEMS_IN_A_PAGE = 100
# One pass may tell of thousands.
OUTCOMES_THAT_END_A_PAGE = 1000

EntriesByStep = dict[Step, list[Entry]]


def named(character: Character) -> Named:
    return Named(id=character.pk, name=character.name)


def roll_told(viewer: Viewer, roll: Roll) -> RollReply:
    shown = ShownRoll.of(roll, viewer)
    rolled = shown.rolled
    return RollReply(
        **vars(rolled),
        id=roll.pk,
        character=named(roll.character),
        clock=roll.clock,
        at=roll.at,
        secret=roll.secret,
        real_dice=roll.real_dice,
        total=None if rolled.hundredths is None else rolled.hundredths / 100,
        targets=shown.targets,
        state=shown.state,
        step=(roll.sent_in_id or roll.used_in_id) if viewer.is_gm else None,
        text=f"{roll.character} · {rolled.sentence}",
    )


def outcomes_of(viewer: Viewer, step: Step) -> list[OutcomeReply]:
    return [outcome for entry in _entries(viewer, [step])[step] for outcome in _outcomes(viewer, entry)]


def feed(viewer: Viewer, after: str) -> Feed:
    """The cursor is that of the last line told, so nothing that is hidden moves it."""
    known = history_access.feed(viewer)
    if after:
        lines = list(known.filter(pk__gt=_place_of(viewer, after)).order_by("pk")[: ITEMS_IN_A_PAGE + 1])
    else:
        lines = list(known.order_by("-pk")[:ITEMS_IN_A_PAGE])[::-1]
    rows = history_access.subjects(viewer, lines)
    # A pass may have thousands, so its entries wait until the page is known to have room for it.
    entries = _entries(viewer, [row for row in rows.values() if isinstance(row, Step) and not row.moved_the_clock])
    page = Feed(items=[], cursor=after or BEGINNING, more=False)
    outcomes = 0
    for place, line in enumerate(lines):
        if place == ITEMS_IN_A_PAGE or outcomes >= OUTCOMES_THAT_END_A_PAGE:
            page.more = True
            break
        page.cursor = line.cursor.hex
        if row := rows.get(line.subject):
            page.items.append(item := _told(viewer, row, entries))
            outcomes += len(item.outcomes) if isinstance(item, FeedStep) else 0
    return page


def _place_of(viewer: Viewer, cursor: str) -> int:
    try:
        return 0 if cursor == BEGINNING else viewer.campaign.feed.get(cursor=UUID(cursor)).pk
    except (ValueError, viewer.campaign.feed.model.DoesNotExist):
        raise BadValue("after", "This is no cursor of this campaign's feed. Leave it out to start again.") from None


def _told(viewer: Viewer, row: Roll | Step | Note, entries: EntriesByStep) -> RollReply | FeedStep | FeedNote:
    if isinstance(row, Roll):
        return roll_told(viewer, row)
    if isinstance(row, Step):
        return _step_told(viewer, row, (entries if row in entries else _entries(viewer, [row]))[row])
    secret = row.audience != Note.Audience.EVERYONE
    text = NoteEvent(row).text
    return FeedNote(type="note", id=row.pk, clock=row.clock, at=row.at, text=text, by=row.by_name, secret=secret)


def _step_told(viewer: Viewer, step: Step, entries: list[Entry]) -> FeedStep:
    """As in the journal, a player is not told what was done to someone else, but only how they now seem."""
    lines = [step.title] if step.moved_the_clock else []
    outcomes: list[OutcomeReply] = []
    for entry in entries:
        outcomes += _outcomes(viewer, entry)
        if not history_access.is_told_in_full(viewer, entry):
            lines.append(f"{entry.character} is {entry.seen_as}")
        elif not step.moved_the_clock:
            lines.append(": ".join(filter(None, (f"{entry.character} · {entry.title}", cause_of(entry.action)))))
    text = "; ".join(lines) or step.title
    return FeedStep(
        type="step", id=step.pk, clock=step.clock_after, at=step.at, text=text, outcomes=outcomes, undoes=step.undoes_id
    )


def _entries(viewer: Viewer, steps: list[Step]) -> EntriesByStep:
    columns = ("step", "action", "outcomes", "seen_as", "character__name", "character__player")
    by_id = {step.pk: step for step in steps}
    found: EntriesByStep = {step: [] for step in steps}
    known = history_access.entries_of_steps(viewer).filter(step__in=steps)
    for entry in known.select_related("character").only(*columns):
        entry.step = by_id[entry.step_id]
        found[entry.step].append(entry)
    return found


def _outcomes(viewer: Viewer, entry: Entry) -> list[OutcomeReply]:
    who = named(entry.character)
    if not history_access.is_told_in_full(viewer, entry):
        text = f"{who.name} is {entry.seen_as}."
        return [OutcomeReply(character=who, at=entry.step.clock_after, kind="seen", text=text)]
    return [OutcomeReply(character=who, **vars(outcome)) for outcome in entry.in_brief]
