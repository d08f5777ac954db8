"""Who someone is in a campaign. What a person may not see is a 404."""

from dataclasses import dataclass
from typing import cast
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils.crypto import salted_hmac

from campaign.direct import rows_with
from campaign.models import ApiToken, Campaign, Invitation, Member, Role, User

_VIEW_AS = "view-as:"


@dataclass(frozen=True)
class Caller:
    """Someone who asks for a write outside any campaign. `person` is None for a stranger."""

    person: User | None
    request_id: UUID | None = None


@dataclass(frozen=True)
class Viewer:
    """A member, as the one who asks to read or write.

    `borrowed` is set while a GM views the campaign as this member, which is read-only. An operation runs only once
    for a `request_id`.
    """

    member: Member
    borrowed: bool = False
    request_id: UUID | None = None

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


def caller(request: HttpRequest) -> Caller:
    return Caller(person(request) if request.user.is_authenticated else None, request_id(request))


def request_id(request: HttpRequest) -> UUID | None:
    """The same for a form that is sent again, and another if anything in it differs, as on a page that was kept."""
    if request.method != "POST" or not request.POST.get("request_id"):
        return None
    typed = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    files = [(file.name, file.size) for file in request.FILES.values()]  # type: ignore[union-attr]
    # Keyed, since a form may hold a password.
    digest = salted_hmac("request id", repr((request.path, typed, files)), algorithm="sha256").digest()
    return UUID(bytes=digest[:16])


def api_token(request: HttpRequest) -> ApiToken | None:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    tokens = ApiToken.objects.select_related("member__campaign", "member__user")
    return tokens.filter(digest=ApiToken.digest_of(secret.strip())).first()


def owner(request: HttpRequest) -> User:
    if not person(request).is_owner:
        raise Http404
    return person(request)


def memberships(request: HttpRequest) -> QuerySet[Member]:
    return person(request).memberships.select_related("campaign").order_by("campaign__name")


def campaigns_run(request: HttpRequest) -> QuerySet[Campaign]:
    return Campaign.objects.filter(members__user=person(request), members__role=Role.GM)


def membership(request: HttpRequest, pk: UUID, its_campaign: str = "%s") -> Member:
    """The person's own place in a campaign, whoever they are viewing it as.

    `pk` is the campaign's, unless `its_campaign` is the SQL that leads from it to that.
    """
    user = person(request)
    found: list[Member] = rows_with(Member, "user_id", [user.pk], f"AND campaign_id = {its_campaign}", pk.hex)
    for own in found:
        for campaign in rows_with(Campaign, "id", [own.campaign_id]):
            own.user, own.campaign = user, campaign
            return own
    raise Http404


def viewer(request: HttpRequest, campaign_id: UUID) -> Viewer:
    return viewer_for(request, membership(request, campaign_id))


def viewer_for(request: HttpRequest, own: Member) -> Viewer:
    """From here on, what the request reads is masked for this viewer."""
    found = request.viewer = _own_or_borrowed(request, own)  # type: ignore[attr-defined]
    return found


def _own_or_borrowed(request: HttpRequest, own: Member) -> Viewer:
    player_id = request.session.get(_view_as_key(own.campaign_id)) if own.is_gm else None
    player = players(own.campaign).filter(pk=player_id).first() if player_id else None
    if player is None:
        return Viewer(own, request_id=request_id(request))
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


def onlooker(campaign: Campaign) -> Viewer:
    """A player who plays nobody and has written nothing. What they may know, every player may."""
    return Viewer(Member(campaign=campaign, user=User(), role=Role.PLAYER), borrowed=True)


def version(request: HttpRequest, campaign_id: UUID) -> int:
    """The viewer's `version`, without the rest of the viewer, since every open page keeps asking for it."""
    own = Member.objects.filter(user=person(request), campaign=campaign_id).order_by()
    found = list(own.values_list("role", "campaign__version", "campaign__gm_version"))
    if not found:
        raise Http404
    role, for_players, for_gms = found[0]
    return for_gms if role == Role.GM and not request.session.get(_view_as_key(campaign_id)) else for_players


def view_as(request: HttpRequest, campaign: Campaign, player: Member | None) -> None:
    request.session[_view_as_key(campaign.pk)] = str(player.pk) if player else None


def viewed_as(request: HttpRequest) -> list[Member]:
    """The players as whom the person is viewing their campaigns. It is usually none, and then takes no query."""
    player_ids = [value for key, value in request.session.items() if key.startswith(_VIEW_AS) and value]
    if not player_ids:
        return []
    found = Member.objects.filter(pk__in=player_ids, role=Role.PLAYER, campaign__in=campaigns_run(request))
    return list(found.select_related("user", "campaign"))


def members(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.select_related("user")


def players(campaign: Campaign) -> QuerySet[Member]:
    return members(campaign).filter(role=Role.PLAYER)


def invitations(viewer: Viewer) -> QuerySet[Invitation]:
    standing = Invitation.objects.standing().filter(author__campaign=viewer.campaign).select_related("author__user")
    return standing if viewer.is_gm else standing.none()


def _view_as_key(campaign_id: UUID) -> str:
    return f"{_VIEW_AS}{campaign_id}"
