"""Renders in a few warm processes. WeasyPrint is not safe across threads, and would hold up other requests."""

import hashlib
import logging
import multiprocessing
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import LifoQueue
from typing import Any

from django.conf import settings

from campaign.refusals import Refused
from characters.printing import joining, renderer
from characters.printing.recent import Recent

PROCESSES = 3
# One renderer is always left for whoever prints a single sheet.
FOR_LONG_JOBS = PROCESSES - 1
SECONDS_FOR_A_DOCUMENT = 60
# WeasyPrint's text layout leaks a little with every page, so a process does not live for ever.
CALLS_IN_A_LIFE = 250


logger = logging.getLogger(__name__)


class PrintFailed(Refused):
    """The message is for the person who asked."""


class RendererProcess:
    """One process that does one thing at a time, so that its crash or hang fails no other print."""

    process: BaseProcess | None = None
    pipe: Connection
    calls = 0

    def call(self, function: Callable[..., bytes], *arguments: Any) -> bytes:
        process = self._running()
        late = threading.Event()

        def give_up() -> None:
            late.set()
            process.kill()

        deadline = threading.Timer(SECONDS_FOR_A_DOCUMENT, give_up)
        deadline.start()
        try:
            self.pipe.send((function, arguments))
            answer: bytes | renderer.NoPango | renderer.Fault = self.pipe.recv()
        except (EOFError, OSError) as error:
            process.kill()
            process.join()
            what = f"had not finished after {SECONDS_FOR_A_DOCUMENT} seconds" if late.is_set() else "crashed"
            raise PrintFailed(f"The program that draws PDFs {what}. Try again.") from error
        finally:
            deadline.cancel()
        self.calls += 1
        if self.calls >= CALLS_IN_A_LIFE:
            process.kill()
            process.join()
        if isinstance(answer, renderer.NoPango):
            raise PrintFailed(
                f"PDFs need the Pango library, which did not load ({answer}). Install libpango-1.0-0, "
                "libpangoft2-1.0-0 and libharfbuzz-subset0 with apt, or pango with dnf or Homebrew."
            )
        if isinstance(answer, renderer.Fault):
            logger.error("A PDF could not be drawn:\n%s", answer)
            raise PrintFailed("A fault in Musterbook kept this from being drawn. The server's log has the details.")
        return answer

    def _running(self) -> BaseProcess:
        if self.process is None or not self.process.is_alive():
            spawning = multiprocessing.get_context("spawn")
            self.pipe, theirs = spawning.Pipe()
            self.process = spawning.Process(target=renderer.serve, args=(theirs,), daemon=True)
            self.process.start()
            self.calls = 0
            theirs.close()
        return self.process


# The one used last is used next, so the others start only when prints overlap.
_idle: LifoQueue[RendererProcess] = LifoQueue()
for _ in range(PROCESSES):
    _idle.put(RendererProcess())
_long_jobs = ThreadPoolExecutor(FOR_LONG_JOBS)
_recent = Recent(most_bytes=8 * 2**20)


def one(html: str) -> bytes:
    key = hashlib.sha256(html.encode()).digest()
    pdf = _recent.get(key)
    if pdf is None:
        pdf = _call(renderer.render, html, settings.ASSETS / "static")
        _recent.keep(key, pdf)
    return pdf


def each(documents: Iterable[str]) -> Iterator[bytes]:
    """In order, as they are ready. Only a few wait in line at a time, so two long jobs take turns."""
    in_line: deque[Future[bytes]] = deque()
    for html in documents:
        in_line.append(_long_jobs.submit(one, html))
        if len(in_line) > 2 * FOR_LONG_JOBS:
            yield in_line.popleft().result()
    yield from (future.result() for future in in_line)


def render(documents: Iterable[str]) -> list[bytes]:
    return list(each(documents))


def joined(pdfs: list[bytes], title: str = "Character sheets", *, two_sided: bool = False) -> bytes:
    if len(pdfs) == 1:
        return pdfs[0]
    return _long_jobs.submit(_call, joining.join, pdfs, title, two_sided).result()


def _call(function: Callable[..., bytes], *arguments: Any) -> bytes:
    free = _idle.get()
    try:
        return free.call(function, *arguments)
    finally:
        _idle.put(free)
