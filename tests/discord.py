"""A stand-in for Discord on loopback, which answers a webhook as Discord's documentation says."""

import json
import threading
from contextlib import contextmanager
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from django.db.models import F

from campaign.models import Job
from characters.discord import operations
from tests.jobs import finish_jobs

TOKEN = "Zq7-hushhush_" + "k" * 55
WEBHOOK = f"123456789012345678/{TOKEN}"
ADDRESS = f"https://discord.com/api/webhooks/{WEBHOOK}"
HANG = "hang"


class StandIn(ThreadingHTTPServer):
    """Each of `next_answers` is a status, headers and a body, or HANG. When they run out, it takes what is valid."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.api = f"http://127.0.0.1:{self.server_port}/api/v10"
        self.next_answers = []
        self.asked = []
        self.taken = []
        self.is_hanging = threading.Event()
        self.wake = threading.Event()

    @property
    def messages(self):
        return [body["content"] for body in self.taken]

    def answer(self, path, body):
        self.asked.append(path)
        if self.next_answers:
            return self.next_answers.pop(0)
        if path.partition("?")[0] != f"/api/v10/webhooks/{WEBHOOK}":
            return 404, {}, {"message": "Unknown Webhook", "code": 10015}
        if not 0 < len(body["content"].strip().encode("utf-16-le")) <= 2 * 2000:
            return 400, {}, {"message": "Invalid Form Body", "code": 50035}
        return 200, {"X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "600"}, {"id": "1"}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.answer(self.path, body)
        if answer == HANG:
            self.server.is_hanging.set()
            self.server.wake.wait()
            return
        status, headers, reply = answer
        if status == 200:
            self.server.taken.append(body)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((reply if isinstance(reply, str) else json.dumps(reply)).encode())

    def log_message(self, *args):
        pass


@contextmanager
def standing_in():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.wake.set()
            server.shutdown()


def connect(table):
    operations.set_up(table.as_gm, ADDRESS, {})


def wait(seconds=2):
    """Runs the jobs that are due by then."""
    Job.objects.unfinished().update(asked_at=F("asked_at") - timedelta(seconds=seconds))
    finish_jobs()
