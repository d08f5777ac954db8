"""What may be read by someone who has an invitation's link, and as yet no place in its campaign."""

from campaign.models import Campaign, Invitation, User
from campaign.refusals import NotFound


def invitation(token: str) -> Invitation:
    standing = Invitation.objects.standing().select_related("author__user", "author__campaign")
    found = standing.filter(token=token.replace("\0", "")).first()
    if found is None:
        raise NotFound(
            "It has been used or withdrawn, or has expired. "
            "If you used it yourself, the campaign is on your home page. Otherwise ask your GM for a new one."
        )
    return found


def is_member(account: User, campaign: Campaign) -> bool:
    return campaign.members.filter(user=account).exists()
