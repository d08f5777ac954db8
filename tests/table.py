"""The small cast that every test of the site uses."""

from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

from django.db import connection
from django.test import Client
from django.urls import reverse

from campaign.access import Viewer
from campaign.models import Campaign, Role, User
from characters.clock import operations as clock
from characters.clock.plan import Plan
from characters.health import operations as health
from characters.ledger.dice import DiceSource
from characters.models import Character
from characters.sheet import sheet_with_secrets
from tests import cast

PASSWORD = "a long walk to biret"
HTMX = {"HX-Request": "true"}


class Person(Client):
    def __init__(self, name, **fields):
        super().__init__()
        self.user = User.objects.filter(username=name).first() or User.objects.create_user(name, PASSWORD, **fields)
        self.force_login(self.user, backend="django.contrib.auth.backends.ModelBackend")

    def read(self, url, **query):
        response = self.get(url, query or None, follow=True)
        assert response.status_code == 200
        return response.text


class Table:
    """`player` plays Ranil, `other` plays Miri, and the ambusher is hidden. `outsider` owns the site."""

    def __init__(self, ruleset):
        self.gm = Person("Gwen", may_invite_newcomers=True)
        self.player, self.other, self.outsider = Person("Pat"), Person("Olu"), Person("Omar", is_owner=True)
        self.campaign = Campaign.objects.create(name="Biret", ruleset_key=ruleset)
        self.ranil, self.miri = cast.ranil(self.campaign), cast.miri(self.campaign)
        self.ambusher = cast.ambusher(self.campaign)
        self.gm.member = self.campaign.members.create(user=self.gm.user, role=Role.GM)
        for person, character in ((self.player, self.ranil), (self.other, self.miri)):
            person.member = character.player = self.campaign.members.create(user=person.user, role=Role.PLAYER)
            character.save()

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.pk, *args])

    def set(self, thing, **fields):
        type(thing).objects.filter(pk=thing.pk).update(**fields)
        thing.refresh_from_db()

    @property
    def as_gm(self):
        return Viewer(self.gm.member)

    def record(self, character, action, **faces):
        return health.record(self.as_gm, character.pk, action, seeded_dice({str(character.pk): faces}))

    def pass_time(self, seconds):
        return clock.pass_time(self.as_gm, Plan(seconds), seeded_dice())

    def act(self, do, *characters, **fields):
        data = {"do": do, "character": [character.pk for character in characters], **fields}
        return self.gm.post(self.url("roster_act"), data, follow=True)


def seeded_dice(faces=None):
    return DiceSource(faces or {}, Random(0))


def gm_of(campaign):
    return Viewer(campaign.members.filter(role=Role.GM).first())


def undo(step):
    return clock.undo(gm_of(step.campaign), step.pk)


def url(name, character, *args):
    return reverse(name, args=[character.pk, *args])


def sheet_of(character):
    return sheet_with_secrets(Character.objects.get(pk=character.pk))


def at_once(*jobs):
    """Runs each job in a thread of its own, all from the same instant, and gives their results."""
    together = Barrier(len(jobs))

    def run(job):
        together.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))
