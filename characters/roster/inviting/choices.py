from campaign import access as campaign_access
from campaign.access import Viewer
from characters import access
from characters.models.character import CharacterQuerySet

NO_LONGER_FREE = "That character is no longer free: they have a player or another invitation, or are gone."


def free_characters(viewer: Viewer) -> CharacterQuerySet:
    """Those that an invitation can come with."""
    unplayed = access.known(viewer).filter(player=None, retired=False)
    return unplayed.exclude(invitation__in=campaign_access.invitations(viewer)).order_by("is_npc", "name_order")
