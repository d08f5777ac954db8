from collections.abc import Sequence
from typing import Any
from uuid import UUID

from campaign.access import Caller, Viewer
from campaign.accounts.checks import own_account
from campaign.models import Job
from campaign.models.accounts import Paper
from campaign.refusals import BadValue, NotFound
from campaign.site.jobs.kinds import JobKind
from campaign.writing import operation, require_gm, site_operation
from characters import access
from characters.printing import jobs

MOST_IN_A_PACK = 100
MOST_CARDS = 300


@site_operation
def choose_paper(caller: Caller, paper: str) -> None:
    """Sets the size that the person's PDFs have unless they ask for another."""
    account = own_account(caller)
    _check_paper(paper)
    account.paper = paper
    account.save(update_fields=["paper"])


@operation
def print_pack(
    viewer: Viewer, character_ids: Sequence[UUID], paper: str, *, explained: bool = False, two_sided: bool = False
) -> Job:
    _check_choice(viewer, character_ids, MOST_IN_A_PACK)
    return _start(jobs.make_pack, "Party pack", viewer, character_ids, paper, explained=explained, two_sided=two_sided)


@operation
def print_cards(viewer: Viewer, character_ids: Sequence[UUID], paper: str) -> Job:
    require_gm(viewer)
    _check_choice(viewer, character_ids, MOST_CARDS, patterns=True)
    return _start(jobs.make_cards, "NPC cards", viewer, character_ids, paper)


def _check_paper(paper: str) -> None:
    if paper not in Paper.values:
        raise BadValue("paper", "The paper is a4 or letter.")


def _check_choice(viewer: Viewer, character_ids: Sequence[UUID], most: int, *, patterns: bool = False) -> None:
    if not character_ids:
        raise BadValue("character", "Tick at least one character.")
    if len(character_ids) > most:
        raise BadValue("character", f"The limit is {most} in one PDF, and {len(character_ids)} are ticked.")
    if access.readable(viewer, patterns=patterns).filter(pk__in=character_ids).count() != len(set(character_ids)):
        raise NotFound("One of those is no longer on the list. Check the ticks and try again.")


def _start(kind: JobKind, what: str, viewer: Viewer, character_ids: Sequence[UUID], paper: str, **options: Any) -> Job:
    """It takes the place of the person's last one of this kind, so that nobody can fill the queue."""
    _check_paper(paper)
    campaign = viewer.campaign
    viewer.person.jobs.filter(kind=kind.name, campaign_id=campaign.pk).delete()
    ids = [str(pk) for pk in character_ids]
    return kind.start(f"{what}: {campaign}", viewer.person, campaign.pk, character_ids=ids, paper=paper, **options)
