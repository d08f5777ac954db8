"""Someone who uses a real server over HTTP, and a look into its database."""

import re
import sqlite3
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit
from uuid import UUID, uuid4

import psycopg

from tests.reading import form_data
from tests.table import HTMX, PASSWORD

PUBLIC = "https://muster.example.org"


class Visitor:
    def __init__(self, server, headers=None, address="127.0.0.1"):
        self.server, self.headers, self.address, self.cookies = server, headers or {}, address, SimpleCookie()

    def ask(self, url, data=None, headers=None):
        """Whatever site `url` names, the request goes to the server under test."""
        sent = {"Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())}
        if data is not None:
            sent["Content-Type"] = "application/x-www-form-urlencoded"
            sent["X-CSRFToken"] = self.cookies["csrftoken"].value
        with closing(HTTPConnection("127.0.0.1", self.server.port, 60, (self.address, 0))) as connection:
            method = "GET" if data is None else "POST"
            body = urlencode(data, doseq=True) if isinstance(data, dict) else data
            connection.request(method, urlsplit(url).path, body, sent | self.headers | (headers or {}))
            response = connection.getresponse()
            response.body = response.read()
        response.text = response.body.decode(errors="replace")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def submit(self, url, **typed):
        return self.ask(url, form_data(self.ask(url).text, next(iter(typed))) | typed)

    def try_to_log_in(self, name, password=PASSWORD):
        return self.submit("/accounts/login/", username=name, password=password).status

    def log_in(self, name):
        assert self.try_to_log_in(name) == 302
        return self

    def follow_reset_link(self, link, password):
        form = self.ask(link).headers["Location"]
        assert self.submit(form, new_password1=password, new_password2=password).status == 302

    def find(self, kind):
        """The address of the first of these `campaigns` or `characters` on the home page."""
        return re.search(rf"/{kind}/[\da-f-]{{36}}/", self.ask("/").text)[0]

    def hit(self, character_id, cause):
        data = {"do": "hit", "points": 1, "cause": cause, "request_id": uuid4()}
        return self.ask(f"/characters/{UUID(str(character_id))}/health/record/", data, HTMX)


def through_the_proxy(server, client="203.0.113.7", **headers):
    forwarded = {"Host": urlsplit(PUBLIC).netloc, "X-Forwarded-Proto": "https", "X-Forwarded-For": client}
    return Visitor(server, {**forwarded, "Origin": PUBLIC, **headers})


def database_in(folder):
    return folder / "data" / "musterbook.sqlite3"


def query(database, sql):
    """`database` is a PostgreSQL URL or an SQLite file."""
    if isinstance(database, str):
        connection = psycopg.connect(database, autocommit=True)
    else:
        connection = sqlite3.connect(database, isolation_level=None, timeout=20)
    with closing(connection):
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []
