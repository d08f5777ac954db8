"""Runs the real command. CI sets MUSTERBOOK_COMMAND to try an installed wheel in place of the checkout."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests" / "data"
COMMAND = (
    [os.environ["MUSTERBOOK_COMMAND"]] if "MUSTERBOOK_COMMAND" in os.environ else [sys.executable, ROOT / "manage.py"]
)


def process_options(folder, **variables):
    ours = ("DJANGO_", "DATABASE_URL", "MUSTERBOOK_")
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
    return {"cwd": folder, "text": True, "env": {**inherited, "MUSTERBOOK_DATA": str(folder / "data"), **variables}}


def run(folder, *arguments, **variables):
    return subprocess.run(
        [*COMMAND, *arguments], capture_output=True, timeout=120, **process_options(folder, **variables)
    )


def succeed(folder, *arguments, **variables):
    result = run(folder, *arguments, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout


def eventually(find):
    for _ in range(600):
        if found := find():
            return found
        time.sleep(0.1)
    raise AssertionError("It never happened")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, process, port, log):
        self.process, self.port, self.log = process, port, log
        self.url = f"http://127.0.0.1:{port}"

    @property
    def first_run_link(self):
        found = re.search(r"https?://\S+/first-run/\S+", self.log.read_text())
        return found and found[0]

    def answers(self):
        assert self.process.poll() is None, self.log.read_text()
        if "Musterbook is at" not in self.log.read_text():
            return False
        # Once it has printed its link, a refused connection is a fault.
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("GET", "/health/")
            return connection.getresponse().read()

    def process_ids(self):
        """Of the server and all that it has started."""
        found = {self.process.pid}
        while children := {pid for pid, parent in living_processes().items() if parent in found} - found:
            found |= children
        return found


def living_processes():
    """Each one's parent, by its id."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    return {int(pid): int(parent) for pid, parent, state in map(str.split, listing.splitlines()) if state[0] != "Z"}


@contextmanager
def starting(folder, *arguments, **variables):
    port = free_port()
    log = folder / f"server-{port}.log"
    with log.open("w") as output:
        command = [*COMMAND, "serve", "--port", str(port), *arguments]
        options = process_options(folder, **variables)
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT, process_group=0, **options)
    try:
        yield Server(process, port, log)
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def serving(folder, *arguments, workers=1, **variables):
    """One worker starts soonest. With `workers=None`, the server chooses as it does for a user."""
    with starting(folder, *(("--workers", str(workers)) if workers else ()), *arguments, **variables) as server:
        eventually(server.answers)
        yield server
