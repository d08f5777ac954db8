"""A club's evening against a real server on loopback. Each person behaves as static/js/follow.js makes a page."""

import re
import resource
import statistics
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from random import Random
from urllib.parse import urlencode
from uuid import uuid4

from django.db import transaction
from django.urls import reverse

from campaign.models import Campaign, Role
from tests import cast, program
from tests.benchmarks import seeded
from tests.benchmarks.measuring import CSRF, cookies_for, serving
from tests.benchmarks.onlooker import poll_during
from tests.stalling import stalled

CAMPAIGNS, PLAYERS = 200, 4
WARM_UP, SECONDS = 10, 30
# What each table does, on average. Together they make two hits a second, and a print every five.
SECONDS_BETWEEN_HITS, SECONDS_BETWEEN_PRINTS = 100, 1000
FOLLOW = (program.ROOT / "static" / "js" / "follow.js").read_text()
EVERY, PATIENCE = (int(re.search(rf"{name}(\d+)", FOLLOW)[1]) / 1000 for name in ("POLL_EVERY_MS = ", r"timeout\("))
# A page gives a hit longer than a poll: this is the timeout in templates/base.html.
TO_ACT = 30


@dataclass
class Person:
    """Only a GM has `targets`, the characters whom they hit and print."""

    cookies: str
    page: str
    poll: str
    version: str
    targets: list


def rows(gm):
    yield _stalled_uploads(gm)
    people = [person for number in range(CAMPAIGNS) for person in _table(number)]
    # Everyone keeps a connection open, which is more than the usual limit on open files leaves room for.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * len(people)), hard))
    with serving() as server:
        empty, playing = (Run(server.port, people, behaviour) for behaviour in (_ask_for_nothing, _play))
    yield f"\n{CAMPAIGNS} campaigns, {len(people):,} people asking every {EVERY} s, default settings, {SECONDS} s"
    yield f"{'request':<28}{'count':>8}{'a second':>10}{'median, ms':>12}{'p99, ms':>10}"
    yield _line("the empty view, alone", empty.taken["empty"])
    yield _line("all of play", [each for taken in playing.taken.values() for each in taken])
    yield from (_line(f"  {kind}", taken) for kind, taken in sorted(playing.taken.items()))
    errors = empty.errors + playing.errors
    yield f"errors: {errors.total()}"
    assert not errors, errors


def _stalled_uploads(gm):
    def stall(server):
        with stalled(server, 40):
            time.sleep(10)

    return poll_during("with 40 uploads stalled", stall, gm)


def _line(what, taken):
    median, p99 = 1000 * statistics.median(taken), 1000 * sorted(taken)[len(taken) * 99 // 100]
    return f"{what:<28}{len(taken):>8}{len(taken) / SECONDS:>10.1f}{median:>12.1f}{p99:>10.1f}"


@transaction.atomic
def _table(number):
    """The GM has the roster open, and each player their own sheet."""
    gm = seeded.user(f"gm {number}")
    campaign = Campaign.objects.create(name=f"Table {number}")
    campaign.members.create(user=gm, role=Role.GM)
    party = [cast.ranil(campaign), cast.miri(campaign), *cast.guards(campaign)][:PLAYERS]
    cast.ambusher(campaign)
    campaign.refresh_from_db()
    poll = reverse("poll", args=[campaign.pk])
    people = [Person(cookies_for(gm), campaign.get_absolute_url(), poll, str(campaign.gm_version), party)]
    for seat, character in enumerate(party):
        player = seeded.user(f"player {number} {seat}")
        character.player = campaign.members.create(user=player, role=Role.PLAYER)
        character.save(update_fields=["player"])
        people.append(Person(cookies_for(player), character.get_absolute_url(), poll, str(campaign.version), []))
    return people


def _ask_for_nothing(person, ask, dice):
    ask("empty", "/empty/")


def _play(person, ask, dice):
    if version := ask("poll", f"{person.poll}?version={person.version}"):
        ask("page fetched again", person.page)
        person.version = version.decode()
    if person.targets and dice.random() < EVERY / SECONDS_BETWEEN_HITS:
        hit = {"do": "hit", "request_id": uuid4(), "points": 22, "weapon": "crossbow"}
        ask("hit", reverse("record_health", args=[dice.choice(person.targets).pk]), urlencode(hit))
    if person.targets and dice.random() < EVERY / SECONDS_BETWEEN_PRINTS:
        ask("print", reverse("sheet_pdf", args=[dice.choice(person.targets).pk]))


class Run:
    """Everyone behaves so until the time is up. Errors count from the start, and times from after the warm-up."""

    def __init__(self, port, people, behaviour):
        self.port, self.behaviour = port, behaviour
        self.taken, self._errors = defaultdict(list), []
        self.counts_from = time.perf_counter() + WARM_UP
        with ThreadPoolExecutor(len(people)) as threads:
            list(threads.map(self._attend, people, map(Random, range(len(people)))))
        self.errors = Counter(self._errors)

    def _attend(self, person, dice):
        following, acting = (HTTPConnection("127.0.0.1", self.port, timeout=each) for each in (PATIENCE, TO_ACT))
        headers = {"Cookie": person.cookies, "X-CSRFToken": CSRF, "HX-Request": "true"}

        def ask(kind, path, form=None):
            start, sent = time.perf_counter(), {"Content-Type": "application/x-www-form-urlencoded"} if form else {}
            line = acting if kind in ("hit", "print") else following
            try:
                line.request("POST" if form else "GET", path, form, headers | sent)
                response = line.getresponse()
                content = response.read()
                if response.status >= 400:
                    raise HTTPException(response.status)
            except (OSError, HTTPException) as error:
                self._errors.append(f"{kind}: {error!r}")
                line.close()
                return None
            if line is acting:
                line.close()
            if start >= self.counts_from:
                self.taken[kind].append(time.perf_counter() - start)
            return content

        time.sleep(dice.uniform(0, EVERY))
        while time.perf_counter() < self.counts_from + SECONDS:
            self.behaviour(person, ask, dice)
            time.sleep(EVERY)
        following.close()
