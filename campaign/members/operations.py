from datetime import timedelta
from uuid import UUID

from django.dispatch import Signal
from django.utils import timezone

from campaign import access
from campaign.access import Caller, Viewer
from campaign.accounts import checks, newcomers
from campaign.accounts.passwords import NewPassword
from campaign.bounds import check_length
from campaign.members import lookups
from campaign.models import Invitation, Member, Role, User
from campaign.refusals import BadValue, NotAllowed, NotFound, Refused
from campaign.writing import locked, operation, require_gm, site_operation

NEEDS_A_GM = "A campaign needs a GM. Make someone else a GM first, or delete the campaign in its settings."
MOST_HOURS = 30 * 24

# Sent with `invitation` and `member`, so that whatever came with an invitation can be handed over.
accepted = Signal()


@operation
def change_role(viewer: Viewer, member_id: UUID, role: str) -> Member:
    require_gm(viewer)
    _check_role(role)
    member = _member(viewer, member_id)
    if role != Role.GM:
        if member.is_only_gm:
            raise Refused(NEEDS_A_GM)
        member.invitations.all().delete()
    member.role = role
    member.save(update_fields=["role"])
    viewer.campaign.announce()
    return member


@operation
def remove_member(viewer: Viewer, member_id: UUID) -> str:
    """A GM removes anyone, and anyone leaves. Returns their name."""
    if member_id != viewer.member.pk:
        require_gm(viewer)
    member = _member(viewer, member_id)
    if member.is_only_gm:
        raise Refused(NEEDS_A_GM)
    member.delete()
    viewer.campaign.announce()
    return str(member)


@operation
def invite(viewer: Viewer, role: str, hours: int, note: str = "") -> Invitation:
    require_gm(viewer)
    _check_role(role)
    if not 1 <= hours <= MOST_HOURS:
        raise BadValue("hours", f"An invitation lasts from 1 to {MOST_HOURS} hours.")
    check_length("note", note)
    return viewer.member.invitations.create(role=role, note=note, expires_at=timezone.now() + timedelta(hours=hours))


@operation
def withdraw_invitation(viewer: Viewer, invitation_id: UUID) -> None:
    require_gm(viewer)
    invitation = access.invitations(viewer).filter(pk=invitation_id).first()
    if invitation is None:
        raise NotFound("That invitation has been used or withdrawn already, or has expired. See below who is here.")
    invitation.delete()


@site_operation
def accept_invitation(caller: Caller, token: str) -> Member:
    return _admit(checks.own_account(caller), token)


@site_operation
def sign_up_by_invitation(caller: Caller, token: str, username: str, password: NewPassword) -> Member:
    if not lookups.invitation(token).admits_newcomers:
        raise NotAllowed("This invitation cannot make a new account.")
    return _admit(newcomers.make_account(username, password), token)


def _admit(account: User, token: str) -> Member:
    campaign = lookups.invitation(token).author.campaign
    with locked(campaign):
        # Someone else may have used it while this one waited for the lock.
        invitation = lookups.invitation(token)
        # A link that is posted to the whole table is opened by the whole table.
        if lookups.is_member(account, campaign):
            raise NotAllowed(f"You are in {campaign} already, so this invitation is left for someone else.")
        member = campaign.members.create(user=account, role=invitation.role)
        accepted.send(Invitation, invitation=invitation, member=member)
        invitation.delete()
        campaign.announce()
    return member


def _member(viewer: Viewer, member_id: UUID) -> Member:
    member = access.members(viewer.campaign).filter(pk=member_id).first()
    if member is None:
        raise NotFound("They have left the campaign already.")
    return member


def _check_role(role: str) -> None:
    if role not in Role.values:
        raise BadValue("role", "A member is either a player or a GM.")
