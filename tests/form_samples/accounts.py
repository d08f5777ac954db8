from django.urls import reverse

from campaign.accounts import first_run, tokens
from campaign.models import User
from tests.form_samples import Sample
from tests.table import PASSWORD

NEW = {"new_password1": "quite another phrase", "new_password2": "quite another phrase"}
NEWCOMER = {"username": "Nia", "password1": PASSWORD, "password2": PASSWORD}
SENDS_MAIL = {"EMAIL_HOST": "127.0.0.1"}


def first_run_link(scene):
    User.objects.update(is_owner=False)
    return first_run.link_path()


def accounts_with_a_mail_error(scene):
    scene.set(scene.player.user, reset_mail_error="timed out")
    return reverse("accounts")


WRITES_NOTHING = ("login", "logout", "admin:logout", "reset_link")
SAMPLES = {
    "first_run": Sample(first_run_link, NEWCOMER, by="stranger"),
    "account": Sample(
        lambda scene: reverse("account"),
        {"email": "gwen@example.org", "password": PASSWORD},
        same_field={"email": "gm@example.org", "password": PASSWORD},
        settings=SENDS_MAIL,
    ),
    "password_change": Sample(lambda scene: reverse("password_change"), {"password": PASSWORD, **NEW}),
    "password_reset": Sample(
        lambda scene: reverse("password_reset"), {"email": "pat@example.org"}, by="stranger", settings=SENDS_MAIL
    ),
    "password_reset_confirm": Sample(
        lambda scene: tokens.reset_path(User.objects.get(username="Pat")), NEW, by="stranger"
    ),
    "delete_account": Sample(lambda scene: reverse("delete_account"), {"password": PASSWORD}, by="player"),
    "allow_inviting": Sample(lambda scene: reverse("accounts"), {"allow": ""}, by="outsider", having="allow"),
    "dismiss_mail_error": Sample(accounts_with_a_mail_error, by="outsider"),
}
