"""What a GM does to several characters at once."""

from collections.abc import Sequence
from uuid import UUID

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.bounds import check_range
from campaign.refusals import BadValue, one_or_not_found
from campaign.writing import operation, require_gm
from characters import access
from characters.ledger import turns
from characters.models import Change, Character
from characters.roster import actions
from characters.roster.room import check_room
from characters.roster.switches import SWITCHES
from rules import limits


@operation
def switch(viewer: Viewer, character_ids: Sequence[UUID], name: str) -> None:
    """`name` is a key of `SWITCHES`. Those who are that way already are left alone."""
    require_gm(viewer)
    if name not in SWITCHES:
        raise BadValue("name", f"A switch is one of {', '.join(SWITCHES)}.")
    field, value, done = SWITCHES[name]
    changing = [each for each in access.several_of(viewer, character_ids) if getattr(each, field) != value]
    if not changing:
        return
    # Players who knew of them before must see them go.
    viewer.campaign.announce(secret=all(each.is_secret for each in changing))
    for character in changing:
        setattr(character, field, value)
    access.known(viewer).filter(pk__in=[each.pk for each in changing]).update(**{field: value})
    Change.log(*(Change.of(each, viewer.person, done) for each in changing))
    if name == "retire":
        turns.leave_the_fight(viewer, changing)


@operation
def hand_over(viewer: Viewer, character_ids: Sequence[UUID], member_id: UUID | None) -> None:
    """With no member, they are left with no player."""
    require_gm(viewer)
    player = one_or_not_found(campaign_access.members(viewer.campaign), pk=member_id) if member_id else None
    for character in access.several_of(viewer, character_ids):
        actions.hand_over(character, player, viewer.person)


@operation
def add_to_group(viewer: Viewer, character_ids: Sequence[UUID], group_name: str) -> None:
    """Makes the group if there is none of that name, in any letter case."""
    require_gm(viewer)
    actions.add_to_group(viewer.campaign, access.several_of(viewer, character_ids), group_name)
    _tidy_groups(viewer)


@operation
def remove_from_group(viewer: Viewer, character_ids: Sequence[UUID], group_name: str) -> None:
    require_gm(viewer)
    group = actions.group_named(viewer.campaign, group_name)
    if group is None:
        raise BadValue("group_name", "No group has that name.")
    group.characters.remove(*access.several_of(viewer, character_ids))
    _tidy_groups(viewer)


@operation
def copy(viewer: Viewer, character_ids: Sequence[UUID], copies: int) -> list[Character]:
    """Makes that many numbered, hidden NPCs of each."""
    require_gm(viewer)
    check_range("copies", copies, 1, limits.COPIES)
    originals = access.several_of(viewer, character_ids)
    check_room(viewer.campaign, copies * len(originals))
    viewer.campaign.announce(secret=True)
    return [twin for original in originals for twin in actions.numbered_copies(original, copies)]


@operation
def delete(viewer: Viewer, character_ids: Sequence[UUID]) -> None:
    require_gm(viewer)
    campaign = viewer.campaign
    doomed = access.several_of(viewer, character_ids)
    turns.leave_the_fight(viewer, doomed)
    campaign.keep_secret(*(each.name for each in doomed if not each.in_plain_sight))
    campaign.announce(secret=all(each.is_secret for each in doomed))
    access.known(viewer).filter(pk__in=character_ids).delete()
    _tidy_groups(viewer)


def _tidy_groups(viewer: Viewer) -> None:
    access.groups(viewer).filter(characters=None).delete()
    viewer.campaign.announce(secret=True)
