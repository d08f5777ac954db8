from uuid import UUID

from campaign.access import Viewer
from campaign.members import operations as members
from campaign.models import Invitation
from campaign.refusals import BadValue
from campaign.writing import operation
from characters.roster.inviting.choices import NO_LONGER_FREE, free_characters


@operation
def invite_to_play(viewer: Viewer, role: str, hours: int, note: str, character_id: UUID | None) -> Invitation:
    invitation = members.invite(viewer, role, hours, note)
    if character_id:
        character = free_characters(viewer).filter(pk=character_id).first()
        if character is None:
            raise BadValue("character", NO_LONGER_FREE)
        character.invitation = invitation
        character.save(update_fields=["invitation"])
    return invitation
