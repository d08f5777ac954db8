from django.urls import reverse

from tests.form_samples import Sample


def account_with_a_token(scene):
    scene.gm.member.tokens.create(name="Bot", digest="0")
    return reverse("account")


SAMPLES = {
    "make_token": Sample(lambda scene: reverse("account"), {"name": "Bot"}),
    "revoke_token": Sample(account_with_a_token),
}
