"""Runs the real command. CI sets MUSTERBOOK_COMMAND to try an installed wheel in place of the checkout."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.error import URLError
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests" / "data"
COMMAND = (
    [os.environ["MUSTERBOOK_COMMAND"]] if "MUSTERBOOK_COMMAND" in os.environ else [sys.executable, ROOT / "manage.py"]
)


def _options(folder, **variables):
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(("DJANGO_", "DATABASE_URL"))}
    return {"cwd": folder, "text": True, "env": {**inherited, "MUSTERBOOK_DATA": str(folder / "data"), **variables}}


def run(folder, *arguments, **variables):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, timeout=120, **_options(folder, **variables))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, process, port, log):
        self.process, self.port, self.log = process, port, log
        self.url = f"http://127.0.0.1:{port}"

    @property
    def first_run_link(self):
        found = re.search(r"http://\S+/first-run/\S+", self.log.read_text())
        return found and found[0]

    def wait_until_it_answers(self):
        for _ in range(300):
            assert self.process.poll() is None, self.log.read_text()
            try:
                return urlopen(f"{self.url}/accounts/login/", timeout=30).close()
            except (URLError, ConnectionError):
                time.sleep(0.1)
        raise AssertionError("The server never answered")


@contextmanager
def serving(folder, *arguments):
    port, log = free_port(), folder / "server.log"
    with log.open("w") as output:
        command = [*COMMAND, "serve", "--port", str(port), *arguments]
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT, **_options(folder))
    try:
        server = Server(process, port, log)
        server.wait_until_it_answers()
        yield server
    finally:
        process.terminate()
        process.wait(30)
