"""What a character can buy: the library's items that have a price, and more of their own."""

from uuid import UUID

from django.db.models import QuerySet

from campaign.access import Viewer
from characters import access
from characters.models import Character, Item, LibraryEntry
from characters.models.library import Kind


def entries_for_sale(viewer: Viewer) -> QuerySet[LibraryEntry]:
    return access.library(viewer).filter(kind=Kind.ITEM, values__has_key="price")


def own_wares(viewer: Viewer, character: Character) -> dict[str, Item]:
    """By key. A copy of an entry that is for sale is bought there, at today's price."""
    priced = [item for item in character.item_rows if item.price is not None]
    sources = {item.source for item in priced if item.source}
    listed = set(entries_for_sale(viewer).filter(pk__in=sources).values_list("pk", flat=True))
    return {item.key: item for item in priced if item.source not in listed}


def ware(viewer: Viewer, character: Character, key: str) -> Item | None:
    """`key` is an entry's id, or the key of an item of their own."""
    try:
        entry = entries_for_sale(viewer).filter(pk=UUID(key)).first()
    except ValueError:
        return own_wares(viewer, character).get(key)
    return entry.copy() if entry else None
