from uuid import UUID

from campaign.access import Viewer
from campaign.refusals import Refused
from campaign.writing import operation
from characters import access
from characters.models import Change, Portrait


@operation
def set_portrait(viewer: Viewer, character_id: UUID, picture: bytes, thumbnail: bytes) -> None:
    """Takes the two JPEGs that `pictures.portrait_from` makes, which is too slow to be done under the lock."""
    character = access.editable(viewer, character_id, patterns=True).character
    Portrait.objects.filter(character=character).delete()
    Portrait.objects.create(character=character, picture=picture, thumbnail=thumbnail)
    Change.log(Change.of(character, viewer.person, Portrait.NEW))


@operation
def remove_portrait(viewer: Viewer, character_id: UUID, version: str) -> None:
    """Removes only the one that the viewer saw, and not one that has taken its place."""
    character = access.editable(viewer, character_id, patterns=True).character
    portraits = Portrait.objects.filter(character=character)
    if version not in portraits.values_list("version", flat=True):
        raise Refused("That portrait has been changed or removed meanwhile.")
    portraits.delete()
    Change.log(Change.of(character, viewer.person, "Removed the portrait"))
