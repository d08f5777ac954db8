from datetime import timedelta
from uuid import UUID

from axes.utils import reset as forget_failed_logins
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils import timezone

from campaign.access import Caller
from campaign.accounts import checks, mail, newcomers, tokens
from campaign.accounts.passwords import NewPassword, Proof
from campaign.merging import Edits, merged
from campaign.models import ApiToken, Campaign, Job, MailCheck, User
from campaign.refusals import BadValue, NotAllowed, NotFound, one_or_not_found
from campaign.writing import locked, site_operation

BETWEEN_MESSAGES = timedelta(minutes=10)


@site_operation
def make_owner(caller: Caller, token: str, username: str, password: NewPassword) -> User:
    tokens.check_first_run_token(token)
    owner = newcomers.make_account(username, password)
    owner.is_owner = True
    owner.may_invite_newcomers = True
    try:
        owner.save()
    except IntegrityError as error:
        raise NotFound(tokens.HAS_ITS_OWNER) from error
    return owner


@site_operation
def change_password(caller: Caller, proof: Proof, new_password: NewPassword) -> User:
    account = checks.own_account(caller)
    proof.require_for(account)
    _save_new_password(account, new_password)
    return account


@site_operation
def reset_password(caller: Caller, user_id: UUID, token: str, new_password: NewPassword) -> None:
    account = User.objects.select_for_update(no_key=True).filter(pk=user_id).first()
    if account is None or not default_token_generator.check_token(account, token):
        raise NotFound("This link has been used, or has expired.")
    _save_new_password(account, new_password)
    account.password_resets.create()
    # Whoever needs the link has usually just locked themselves out by guessing.
    forget_failed_logins(username=account.username)


@site_operation
def change_email(caller: Caller, proof: Proof, edits: Edits) -> str:
    """Returns the address that the account now has."""
    account = checks.own_account(caller)
    proof.require_for(account)
    email = merged(edits, {"email": account.email}).get("email", account.email)
    try:
        account.email = User._meta.get_field("email").clean(email, account)
    except ValidationError as error:
        raise BadValue("email", " ".join(error.messages)) from error
    account.save(update_fields=["email"])
    return str(account.email)


@site_operation
def ask_for_reset_mail(caller: Caller, email: str) -> None:
    """Whether or not an account has the address, the mail server is tried, so that the asker can be told of a fault."""
    if not settings.EMAIL_HOST:
        raise NotFound("This site sends no e-mail. Ask its owner for a reset link.")
    now = timezone.now()
    check, is_new = MailCheck.objects.select_for_update().get_or_create(pk=MailCheck.THE_ONLY_ONE)
    if is_new or not check.is_recent or check.error:
        MailCheck(pk=check.pk).save()
        mail.check_the_server.start("Trying the mail server", None, Job.NO_CAMPAIGN)
    holders = User.objects.filter(email__iexact=email).exclude(email="")
    for holder in holders.exclude(reset_mailed_at__gt=now - BETWEEN_MESSAGES):
        holder.reset_mailed_at = now
        holder.save(update_fields=["reset_mailed_at"])
        mail.send_reset_link.start(
            "Sending a reset link", None, Job.NO_CAMPAIGN, user_id=str(holder.pk), email=holder.email
        )


@site_operation
def dismiss_mail_error(caller: Caller, user_id: UUID) -> None:
    checks.require_owner(caller)
    User.objects.filter(pk=user_id).update(reset_mail_error="")


@site_operation
def allow_inviting(caller: Caller, user_id: UUID, allowed: bool) -> User:
    checks.require_owner(caller)
    account = one_or_not_found(User.objects.filter(is_owner=False), pk=user_id)
    account.may_invite_newcomers = allowed
    account.save(update_fields=["may_invite_newcomers"])
    return account


@site_operation
def delete_account(caller: Caller, proof: Proof) -> None:
    account = checks.own_account(caller)
    proof.require_for(account)
    if account.is_owner:
        raise NotAllowed("The site needs its owner, so this account cannot be deleted.")
    # Each lock is held to the end. Taken in one order, two people's cannot wait for each other.
    for campaign in Campaign.objects.filter(members__user=account).order_by("pk"):
        with locked(campaign):
            if any(member.is_only_gm for member in campaign.members.filter(user=account)):
                raise NotAllowed(f"You are the only GM of {campaign}. Make someone else a GM, or delete that campaign.")
            campaign.announce()
    account.delete()


def _save_new_password(account: User, password: NewPassword) -> None:
    account.password = password.hash
    account.reset_mail_error = ""
    account.save(update_fields=["password", "reset_mail_error"])
    # Whoever had got into the account may have made one.
    ApiToken.objects.filter(member__user=account).delete()
