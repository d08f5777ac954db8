"""How long another campaign's poll waits on a real server while something heavy goes on."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from django.urls import reverse

from campaign.models import Campaign, Role
from tests.benchmarks.measuring import Row, Visitor, cookies_for, medians, serving

TARGET = 250
SECONDS_BETWEEN_POLLS = 0.02


def poll_during(what, work, user):
    """Calls `work(server)`, while `user` polls a new campaign until it returns. `what` ends the row's name."""
    campaign = Campaign.objects.create(name="Onlookers")
    campaign.members.create(user=user, role=Role.GM)
    path, headers = reverse("poll", args=[campaign.pk]), {"Cookie": cookies_for(user)}
    visitor = Visitor(user)
    [floor] = medians(lambda: visitor.get("/empty/"), times=300)

    def poll(due):
        # A new connection each time, so that every worker is asked.
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
            connection.request("GET", path, headers=headers)
            assert connection.getresponse().status == 200
        return time.perf_counter() - due

    with serving() as server, ThreadPoolExecutor(1) as worker, ThreadPoolExecutor(50) as pollers:
        for _ in range(100):
            poll(0)
        working = worker.submit(work, server)
        # Polls leave on time whether or not the last has come back, or a long freeze would count as one slow poll.
        polls = []
        while not (polls and working.done()):
            polls.append(pollers.submit(poll, time.perf_counter()))
            time.sleep(SECONDS_BETWEEN_POLLS)
        working.result()
        taken = sorted(each.result() for each in polls)
    return Row(f"another campaign's poll, p99, {what}", taken[len(taken) * 99 // 100], floor, TARGET)
