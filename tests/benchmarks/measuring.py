"""Requests through the whole middleware with no socket between, and the table of ratios."""

import os
import statistics
import time
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from django.core.handlers.wsgi import WSGIHandler
from django.test import Client, RequestFactory

from campaign.access import Viewer
from campaign.tokens.operations import make_token
from tests import program

CSRF = "b" * 32
# `--cpu` makes it `process_time`, which a busy machine disturbs less.
clock = time.perf_counter


def cookies_for(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return f"sessionid={client.session.session_key}; csrftoken={CSRF}"


def serving(*arguments, workers=None):
    """A real server, with the default settings, on the data that has been seeded."""
    ours = {name: os.environ[name] for name in ("MUSTERBOOK_DATA", "DJANGO_SETTINGS_MODULE")}
    return program.serving(Path(ours["MUSTERBOOK_DATA"]), *arguments, workers=workers, **ours)


def send_form(server, user, path, data, expecting=302):
    headers = {"Cookie": cookies_for(user), "Content-Type": "application/x-www-form-urlencoded"}
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=600)) as connection:
        connection.request("POST", path, urlencode({**data, "csrfmiddlewaretoken": CSRF}, doseq=True), headers)
        status = connection.getresponse().status
    assert status == expecting, (path, status)


class Visitor:
    def __init__(self, user):
        self.site = WSGIHandler()
        self.requests = RequestFactory(HTTP_COOKIE=cookies_for(user), HTTP_X_CSRFTOKEN=CSRF, HTTP_HOST="localhost")

    @classmethod
    def with_a_token(cls, person):
        """They can also ask the API."""
        visitor = cls(person.user)
        visitor.requests.defaults["HTTP_AUTHORIZATION"] = f"Bearer {make_token(Viewer(person.member), 'Bot')}"
        return visitor

    def get(self, path, **query):
        return self._send(self.requests.get(path, query))

    def opener(self, path):
        return lambda: self.get(path)

    def ten_floors(self):
        for _ in range(10):
            self.get("/empty/")

    def post(self, path, data):
        body, kind = urlencode(data, doseq=True), "application/x-www-form-urlencoded"
        return self._send(self.requests.post(path, body, kind, headers={"HX-Request": "true"}))

    def _send(self, request):
        response = self.site(request.environ, lambda status, headers: None)
        assert response.status_code < 400, (request.path, response.status_code)
        content = b"".join(response)
        response.close()
        return content


def medians(*jobs, times=60, warm_up=3, before_each_turn=lambda: None):
    """Seconds for each job. They take turns, so that a busy moment falls on all of them alike."""
    samples = [[] for _ in jobs]
    for turn in range(-warm_up, times):
        before_each_turn()
        for job, taken in zip(jobs, samples, strict=True):
            start = clock()
            job()
            if turn >= 0:
                taken.append(clock() - start)
    return [statistics.median(taken) for taken in samples]


@dataclass
class Row:
    work: str
    measured: float
    against: float
    target: float
    unit: str = "ms"

    @property
    def met(self):
        return self.measured <= self.target * self.against

    def __str__(self):
        scale = 1000 if self.unit == "ms" else 1
        amounts = f"{self.measured * scale:.2f} / {self.against * scale:.2f} {self.unit}"
        ratio = f"{self.measured / self.against:.2f}"
        return f"{self.work:<68}{amounts:>24}{ratio:>8}{self.target:>8}  {'met' if self.met else 'MISSED'}"


HEADING = f"{'work':<68}{'measured / baseline':>24}{'ratio':>8}{'target':>8}"
