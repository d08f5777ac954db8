"""Making and revoking one's own tokens for the API."""

import secrets

from campaign.access import Caller, Viewer
from campaign.accounts import checks
from campaign.bounds import check_name
from campaign.models import ApiToken
from campaign.refusals import Refused, one_or_not_found
from campaign.writing import operation, site_operation
from rules import limits


@operation
def make_token(viewer: Viewer, name: str, *, only_reads: bool = False) -> str:
    """Returns the secret, which is not stored."""
    check_name(name)
    if viewer.member.tokens.count() >= limits.TOKENS:
        raise Refused(f"The limit is {limits.TOKENS} tokens in a campaign. Revoke one first.")
    secret = f"mb_{secrets.token_hex(24)}"
    viewer.member.tokens.create(name=name, only_reads=only_reads, digest=ApiToken.digest_of(secret))
    return secret


@site_operation
def revoke_token(caller: Caller, token_id: int) -> None:
    one_or_not_found(ApiToken.objects.filter(member__user=checks.own_account(caller)), pk=token_id).delete()
