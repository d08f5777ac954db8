"""Writing, changing, pinning and deleting notes."""

from collections.abc import Collection, Iterable
from uuid import UUID

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.merging import Edits, merged
from campaign.models import Member
from campaign.refusals import BadValue, Refused, one_or_not_found
from campaign.writing import operation
from characters import access, history_access
from characters.journal.notes import NamesSomeoneHidden, saved_values
from characters.masks import hidden_names_in
from characters.models import Note
from rules import limits

Audience = Note.Audience


@operation
def write_note(
    viewer: Viewer,
    text: str,
    audience: str,
    readers: Collection[UUID | str] = (),
    characters: Collection[UUID | str] = (),
    pinned: bool = False,
    may_name: str = "",
) -> Note:
    """`may_name` is the `names` of a `NamesSomeoneHidden` that the writer has seen, and chosen to allow."""
    note = Note(
        campaign=viewer.campaign,
        clock=viewer.campaign.clock,
        by=viewer.person,
        by_name=viewer.person.username,
        by_a_gm=viewer.is_gm,
        text=text,
        audience=audience,
        pinned=pinned,
    )
    _check(note)
    chosen = _readers(viewer, note, readers)
    _warn_of_hidden_names(viewer, note, may_name)
    note.save()
    note.readers.set(chosen)
    note.characters.set(access.several_of(viewer, characters))
    viewer.campaign.announce(secret=note.is_secret)
    return note


@operation
def change_note(viewer: Viewer, note_id: UUID, edits: Edits, may_name: str = "") -> Note:
    note = one_or_not_found(history_access.own_notes(viewer), pk=note_id)
    was_secret = note.is_secret
    saved = saved_values(viewer, note)
    changes = merged(edits, saved, prose=["text"])
    if not changes:
        return note
    wanted = saved | changes
    note.text = wanted["text"]
    note.audience = wanted["audience"]
    _check(note)
    chosen = _readers(viewer, note, wanted["readers"])
    has_new_readers = "audience" in changes or any(str(each.pk) not in saved["readers"] for each in chosen)
    _warn_of_hidden_names(viewer, note, may_name, read_already="" if has_new_readers else saved["text"])
    note.version += 1
    note.edited_by_name = viewer.person.username
    note.save()
    note.readers.set(chosen)
    # Links to characters that this writer does not know of stay as they are.
    note.characters.remove(*saved["characters"])
    note.characters.add(*access.several_of(viewer, wanted["characters"]))
    viewer.campaign.announce(secret=was_secret and note.is_secret)
    return note


@operation
def pin_note(viewer: Viewer, note_id: UUID, pinned: bool) -> Note:
    note = one_or_not_found(history_access.own_notes(viewer), pk=note_id)
    note.pinned = pinned
    note.save(update_fields=["pinned"])
    viewer.campaign.announce(secret=note.is_secret)
    return note


@operation
def delete_note(viewer: Viewer, note_id: UUID, version_seen: int) -> None:
    note = one_or_not_found(history_access.own_notes(viewer), pk=note_id)
    if version_seen != note.version:
        raise Refused("Someone has just changed this note, so it was not deleted. Read it first.")
    note.delete()
    viewer.campaign.announce(secret=note.is_secret)


def _check(note: Note) -> None:
    if not 0 < len(note.text.strip()) <= limits.TEXT_LENGTH:
        raise BadValue("text", f"A note needs some text, and at most {limits.TEXT_LENGTH:,} characters.")
    if note.audience not in Audience.values:
        raise BadValue("audience", "Choose who can read it.")


def _readers(viewer: Viewer, note: Note, ids: Iterable[UUID | str]) -> list[Member]:
    if note.audience != Audience.CHOSEN:
        return []
    chosen = set(map(str, ids))
    if not chosen:
        raise BadValue("readers", "Tick at least one player, or choose “GMs only”.")
    found = [each for each in campaign_access.players(viewer.campaign) if str(each.pk) in chosen]
    if len(found) < len(chosen):
        raise BadValue("readers", "One of those you ticked is no longer a player here.")
    return found


def _warn_of_hidden_names(viewer: Viewer, note: Note, may_name: str, read_already: str = "") -> None:
    """A note is read as it was written. Only a fight's summary is masked."""
    if note.is_secret or note.encounter_id:
        return
    names = ", ".join(sorted(hidden_names_in(note.text, viewer) - hidden_names_in(read_already, viewer)))
    if names and names != may_name:
        raise NamesSomeoneHidden(names)
