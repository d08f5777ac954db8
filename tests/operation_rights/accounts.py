from django.contrib.auth.tokens import default_token_generator

from campaign.accounts import operations, tokens
from campaign.accounts.passwords import NewPassword, Proof
from campaign.merging import FieldEdit
from campaign.models import User
from tests.operation_rights import ACCOUNTS, ANYONE, SITE_OWNER, Right

NEW = NewPassword("another hash")


def anyones_proof():
    User.objects.update(password="one hash for all")
    return Proof("one hash for all")


def on_a_site_with_no_owner(scene):
    User.objects.update(is_owner=False)
    return tokens.first_run_token(), "Ada", NEW


def with_a_reset_link(scene):
    holder = User.objects.get(pk=scene.player.user.pk)
    return holder.pk, default_token_generator.make_token(holder), NEW


def with_a_mail_error(scene):
    scene.set(scene.player.user, reset_mail_error="timed out")
    return (scene.player.user.pk,)


RIGHTS = {
    operations.make_owner: Right(ANYONE, on_a_site_with_no_owner),
    operations.change_password: Right(ACCOUNTS, lambda scene: (anyones_proof(), NEW)),
    operations.reset_password: Right(ANYONE, with_a_reset_link),
    operations.change_email: Right(
        ACCOUNTS, lambda scene: (anyones_proof(), {"email": FieldEdit("a@example.org", seen="")})
    ),
    operations.ask_for_reset_mail: Right(
        ANYONE, lambda scene: ("a@example.org",), settings={"EMAIL_HOST": "127.0.0.1"}
    ),
    operations.dismiss_mail_error: Right(SITE_OWNER, with_a_mail_error),
    operations.allow_inviting: Right(SITE_OWNER, lambda scene: (scene.player.user.pk, True)),
    # Neither a campaign's only GM nor the site's owner.
    operations.delete_account: Right(("owner", "other"), lambda scene: (anyones_proof(),)),
}
