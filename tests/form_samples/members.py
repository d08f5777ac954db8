from django.urls import reverse

from tests.form_samples import Sample
from tests.form_samples.accounts import NEWCOMER


def invitation_link(scene):
    return reverse("join", args=[scene.invitation.token])


def people_with_two_gms(scene):
    scene.set(scene.other.member, role="gm")
    return scene.url("people")


WRITES_NOTHING = ("view_as", "view_as_gm")
SAMPLES = {
    "change_role": Sample(people_with_two_gms, {"role": "player"}, by="other"),
    "remove_member": Sample(lambda scene: scene.url("remove_member", scene.player.member.pk)),
    "invite": Sample(lambda scene: scene.url("invite"), lambda scene: {"character": scene.ambusher.pk}),
    "withdraw_invitation": Sample(lambda scene: scene.url("people")),
    "join": [Sample(invitation_link, by="outsider"), Sample(invitation_link, NEWCOMER, by="stranger")],
}
