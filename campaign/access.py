"""Who someone is in a campaign. What a person may not see is a 404."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import cast
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.db.models import QuerySet, UUIDField
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaign.models import Campaign, Invitation, Member, Role, User

_VERSIONS = """
    SELECT role, version, gm_version FROM campaign_member JOIN campaign_campaign ON campaign_campaign.id = campaign_id
    WHERE user_id = %s AND campaign_id = %s
"""


@dataclass(frozen=True)
class Viewer:
    """`borrowed` is set while a GM views the campaign as this member, which is read-only."""

    member: Member
    borrowed: bool = False

    @property
    def person(self) -> User:
        return self.member.user

    @property
    def campaign(self) -> Campaign:
        return self.member.campaign

    @property
    def is_gm(self) -> bool:
        return self.member.is_gm

    @property
    def version(self) -> int:
        return self.campaign.gm_version if self.is_gm else self.campaign.version


def person(request: HttpRequest) -> User:
    """Middleware has already sent strangers to the login page."""
    return cast(User, request.user)


def owner(request: HttpRequest) -> User:
    if not person(request).is_owner:
        raise Http404
    return person(request)


def memberships(request: HttpRequest) -> QuerySet[Member]:
    return person(request).memberships.select_related("campaign").order_by("campaign__name")


def campaigns_run(request: HttpRequest) -> QuerySet[Campaign]:
    return Campaign.objects.filter(members__user=person(request), members__role=Role.GM)


def membership(request: HttpRequest, campaign_id: UUID) -> Member:
    """The person's own place in the campaign, whoever they are viewing it as."""
    return get_object_or_404(memberships(request), campaign_id=campaign_id)


def viewer(request: HttpRequest, campaign_id: UUID) -> Viewer:
    return viewer_for(request, membership(request, campaign_id))


def viewer_for(request: HttpRequest, own: Member) -> Viewer:
    player_id = request.session.get(_view_as_key(own.campaign_id)) if own.is_gm else None
    player = players(own.campaign).filter(pk=player_id).first() if player_id else None
    if player is None:
        return Viewer(own)
    if request.method not in ("GET", "HEAD"):
        raise PermissionDenied(f"You are viewing as {player}, which is read-only. Go back to the GM's view first.")
    return Viewer(player, borrowed=True)


def gm(request: HttpRequest, campaign_id: UUID) -> Viewer:
    found = viewer(request, campaign_id)
    if found.borrowed:
        raise PermissionDenied(f"You are viewing as {found.member}, and this page is for GMs.")
    if not found.is_gm:
        raise Http404
    return found


@contextmanager
def alone(request: HttpRequest, campaign: Campaign) -> Iterator[None]:
    """A POST waits for every other writer. A GET only shows its form, and so keeps nobody waiting."""
    if request.method != "POST":
        yield
        return
    with transaction.atomic():
        campaign.lock()
        yield


def version(request: HttpRequest, campaign_id: UUID) -> int:
    """The viewer's `version`, without making the viewer. Building this SQL afresh was two fifths of every poll."""
    keys = [UUIDField().get_db_prep_value(key, connection) for key in (person(request).pk, campaign_id)]
    with connection.cursor() as cursor:
        cursor.execute(_VERSIONS, keys)
        found: list[tuple[str, int, int]] = cursor.fetchall()
    for role, for_players, for_gms in found:
        return for_gms if role == Role.GM and not request.session.get(_view_as_key(campaign_id)) else for_players
    raise Http404


def view_as(request: HttpRequest, campaign: Campaign, player: Member | None) -> None:
    request.session[_view_as_key(campaign.pk)] = str(player.pk) if player else None


def members(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.select_related("user")


def players(campaign: Campaign) -> QuerySet[Member]:
    return members(campaign).filter(role=Role.PLAYER)


def invitations(viewer: Viewer) -> QuerySet[Invitation]:
    standing = Invitation.objects.standing().filter(author__campaign=viewer.campaign).select_related("author__user")
    return standing if viewer.is_gm else standing.none()


def _view_as_key(campaign_id: UUID) -> str:
    return f"view-as:{campaign_id}"
