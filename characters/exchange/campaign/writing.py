"""Writes a campaign file. It holds every secret, so it is only for a GM."""

from collections.abc import Iterator
from typing import IO, Any

from django.db.models import Q

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.models import Campaign
from characters import access
from characters.exchange.campaign.tables import HEAD, TABLES, Table
from characters.exchange.character.writing import to_json
from characters.exchange.format.schema import FORMAT
from characters.exchange.snapshot import one_moment
from characters.models import Character


@one_moment()
def write_campaign(viewer: Viewer, file: IO[bytes]) -> None:
    assert viewer.is_gm
    for line in _lines(viewer):
        file.write(f"{to_json(line, separators=(',', ':'))}\n".encode())


def _lines(viewer: Viewer) -> Iterator[dict[str, Any]]:
    campaign = viewer.campaign
    yield {"is": HEAD.name, "format": FORMAT, **next(_rows(HEAD, campaign))}
    for member in campaign_access.members(campaign).exclude(pk=viewer.member.pk):
        plays = access.known(viewer).filter(player=member, retired=False).values_list("name", flat=True)
        yield {"is": "person", "name": str(member), "plays": list(plays)}
    for table in TABLES:
        yield from ({"is": table.name, **row} for row in _rows(table, campaign))
    yield {"is": "end"}


def _rows(table: Table, campaign: Campaign) -> Iterator[dict[str, Any]]:
    # With a join here, the OR for the stash would have the database go through every campaign's items.
    of_its_characters = Q(character__in=Character.with_patterns.filter(campaign=campaign).values("pk"))
    ways = (of_its_characters if path == "character__campaign" else Q((path, campaign.pk)) for path in table.paths)
    its_own = Q(*ways, _connector=Q.OR)
    keys = (key for key in table.line.model_fields if key != "format")
    rows: Iterator[dict[str, Any]] = (
        table.model._base_manager.filter(its_own, table.only).order_by(*table.order).values(*keys).iterator(200)
    )
    return rows
