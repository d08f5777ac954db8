"""Importing. An upload is a job, and its file is first put by with `uploads.keep`."""

from uuid import UUID, uuid4

from campaign.access import Caller, Viewer
from campaign.models import Job
from campaign.refusals import BadValue, NotAllowed
from campaign.site.jobs import uploads
from campaign.writing import operation, require_gm, site_operation
from characters.exchange import jobs
from characters.exchange.character.imported import ImportedCharacter, species_by_name
from characters.exchange.character.playing import Played
from characters.exchange.character.storing import store
from characters.models import Character
from characters.roster.room import check_room
from rules import limits


@operation
def import_characters(
    viewer: Viewer, upload: UUID, filename: str, previewed: str, answers: dict[str, str] | None = None
) -> Job:
    """`previewed` is the digest of the `ImportPreview` that the GM agreed to, and `answers` are to its questions."""
    require_gm(viewer)
    _check_size(upload, limits.FILE_BYTES)
    return jobs.import_characters.start(
        f"Importing into {viewer.campaign}",
        viewer.person,
        viewer.campaign.pk,
        upload=str(upload),
        filename=filename,
        previewed=previewed,
        answers=answers or {},
    )


@operation
def import_character(viewer: Viewer, played: Played) -> Character:
    """One, at once and with no preview. Raises `BadFile` if they do not fit the campaign."""
    require_gm(viewer)
    campaign = viewer.campaign
    check_room(campaign, 1)
    character = store(ImportedCharacter(played, campaign, species_by_name(campaign)), uuid4(), viewer.person)
    campaign.announce(secret=True)
    return character


@site_operation
def import_campaign(caller: Caller, upload: UUID) -> Job:
    if caller.person is None:
        raise NotAllowed("Log in first.")
    _check_size(upload, limits.CAMPAIGN_BYTES)
    return jobs.import_campaign.start("Importing a campaign", caller.person, uuid4(), upload=str(upload))


def _check_size(upload: UUID, largest: int) -> None:
    if uploads.path(upload).stat().st_size > largest:
        raise BadValue("file", f"The limit is {largest // 10**6} MB.")
