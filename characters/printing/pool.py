"""Renders in a few warm processes. WeasyPrint is not safe across threads, and would hold up other requests."""

import hashlib
import multiprocessing
import threading
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from io import BytesIO
from multiprocessing.util import Finalize

from django.conf import settings
from django.core.cache import cache
from pypdf import PdfWriter

from characters.printing import renderer

PROCESSES = 2
SECONDS_FOR_A_DOCUMENT = 120
CACHED_FOR_SECONDS = 60 * 60

_lock = threading.Lock()
_pool: ProcessPoolExecutor | None = None


class PrintFailed(Exception):
    """The message is for the person who asked."""


def render(documents: list[str]) -> list[bytes]:
    """A PDF for each HTML document. The cache's key is the HTML itself, so nothing in it is ever stale."""
    keys = {html: "pdf:" + hashlib.sha256(html.encode()).hexdigest() for html in documents}
    pdfs: dict[str, bytes] = cache.get_many(keys.values())
    pool = _running_pool()
    try:
        static = settings.ASSETS / "static"
        jobs = {key: pool.submit(renderer.render, html, static) for html, key in keys.items() if key not in pdfs}
        made = {key: job.result(SECONDS_FOR_A_DOCUMENT) for key, job in jobs.items()}
    except TimeoutError as error:
        stop(pool)
        raise PrintFailed(f"The sheet was not ready after {SECONDS_FOR_A_DOCUMENT} seconds. Try again.") from error
    except (BrokenExecutor, CancelledError) as error:
        stop(pool)
        raise PrintFailed("The program that draws PDFs stopped unexpectedly. Try again.") from error
    except OSError as error:
        raise PrintFailed(
            f"PDFs need the Pango library, which did not load ({error}). Install libpango-1.0-0, libpangoft2-1.0-0 "
            "and libharfbuzz-subset0 with apt, or pango with dnf or Homebrew."
        ) from error
    cache.set_many(made, CACHED_FOR_SECONDS)
    return [(pdfs | made)[keys[html]] for html in documents]


def joined(pdfs: list[bytes]) -> bytes:
    if len(pdfs) == 1:
        return pdfs[0]
    writer, output = PdfWriter(), BytesIO()
    for pdf in pdfs:
        writer.append(BytesIO(pdf))
    writer.write(output)
    return output.getvalue()


def stop(pool: ProcessPoolExecutor) -> None:
    """The next print starts a new pool."""
    global _pool
    with _lock:
        if _pool is pool:
            _pool = None
    # Before Python 3.14 there is no public way to end a worker that hangs.
    for process in list((pool._processes or {}).values()):
        process.kill()
    pool.shutdown(cancel_futures=True)


def _running_pool() -> ProcessPoolExecutor:
    global _pool
    with _lock:
        if _pool is None:
            _pool = ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), initializer=renderer.start)
            # A server's worker waits for its children before `atexit` runs, and would hang on them.
            Finalize(None, _pool.shutdown, kwargs={"cancel_futures": True}, exitpriority=20)
        return _pool
