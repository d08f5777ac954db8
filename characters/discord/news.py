"""A channel's next message. It is read at the moment of posting, as a player who plays nobody would read it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.utils import timezone
from markdown_it.common.utils import unescapeAll

from campaign import access
from campaign.access import Viewer
from campaign.masking import masked_by
from campaign.models import Campaign, DiscordChannel
from characters import history_access
from characters.discord.webhooks import LONGEST_MESSAGE, as_text, cut_to_fit, length
from characters.journal.events import NoteEvent, RollEvent
from characters.ledger.turn_order import Order
from characters.masks import name_mask
from characters.models import Note, Roll, Step

LINES_AT_A_TIME = 200
NOTES_REMEMBERED = 200
PLAY_IS_NEWS_FOR = timedelta(minutes=10)
A_NOTE_IS_NEWS_FOR = timedelta(days=1)


@dataclass
class Message:
    """`progress` is what the channel's columns become once it is posted. It `is_all` if nothing waits behind it."""

    text: str = ""
    progress: dict[str, Any] = field(default_factory=dict)
    is_all: bool = False

    def add(self, text: str, **progress: Any) -> bool:
        """Says whether there was room."""
        longer = f"{self.text}\n{cut_to_fit(text)}".strip()
        if length(longer) > LONGEST_MESSAGE:
            return False
        self.text = longer
        self.progress |= progress
        return True


def end_of_the_feed(campaign: Campaign) -> int:
    return campaign.feed.order_by("-pk").values_list("pk", flat=True).first() or 0


def next_message(channel: DiscordChannel, up_to: int) -> Message:
    viewer = access.onlooker(channel.campaign)
    message = Message()
    with masked_by(lambda: name_mask(viewer)):
        waiting = history_access.feed(viewer).filter(pk__gt=channel.last_line, pk__lte=up_to)
        lines = list(waiting.order_by("pk")[:LINES_AT_A_TIME])
        rows = history_access.subjects(viewer, lines)
        notes = channel.last_notes
        for line in lines:
            row = rows.get(line.subject)
            text = "\n".join(_told(viewer, channel, row, rows))
            if text and isinstance(row, Note):
                notes = [*notes, str(row.pk)][-NOTES_REMEMBERED:]
            if not message.add(text, last_line=line.pk, last_notes=notes):
                return message
        if len(lines) < LINES_AT_A_TIME:
            turn, text = _turn(viewer) if channel.turns else ("", "")
            message.is_all = message.add("" if turn == channel.last_turn else text, last_line=up_to, last_turn=turn)
    return message


def _told(viewer: Viewer, channel: DiscordChannel, row: Any, rows: dict[Any, Any]) -> Iterator[str]:
    """A step is stored before the roll that caused it, but is told after."""
    if isinstance(row, Note):
        yield from _note(channel, row)
    elif row is None or timezone.now() - row.at > PLAY_IS_NEWS_FOR:
        return
    elif isinstance(row, Roll):
        if channel.rolls:
            yield f"**{as_text(row.character.name)}** · {as_text(RollEvent(row, viewer).sentence)}"
        yield from _told(viewer, channel, rows.get(row.used_in_id), {})
    elif channel.wounds and not any(isinstance(each, Roll) and each.used_in_id == row.pk for each in rows.values()):
        yield from _sightings(viewer, row)


def _sightings(viewer: Viewer, step: Step) -> Iterator[str]:
    for name, word in (
        history_access.entries_of_steps(viewer).filter(step=step).values_list("character__name", "seen_as")
    ):
        yield f"**{as_text(name)}** is {as_text(word)}."


def _note(channel: DiscordChannel, note: Note) -> Iterator[str]:
    """An edit may be what shared it, however old it is."""
    is_stale = note.version == 1 and timezone.now() - note.at > A_NOTE_IS_NEWS_FOR
    if is_stale or str(note.pk) in channel.last_notes:
        return
    text = NoteEvent(note).text
    if note.encounter_id and channel.fights:
        yield as_text(unescapeAll(text))
    elif not note.encounter_id and channel.notes:
        yield f"**{as_text(note.by_name)}** wrote:\n{as_text(text)}"


def _turn(viewer: Viewer) -> tuple[str, str]:
    """What tells it from other turns, and its line. Only the present one is ever posted."""
    order = Order.running(viewer)
    place = order.place_of(order.marked) if order else None
    if order is None or place is None:
        return "", ""
    fight = order.encounter
    line = f"Round {fight.round}: it is **{as_text(place.character.name)}**’s turn."
    return f"{fight.pk} {fight.round} {place.character.pk}", line
