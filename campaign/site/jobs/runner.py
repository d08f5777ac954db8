"""Takes jobs from the database and runs each in a thread. Any number of servers may do so at once.

One campaign's jobs of one kind run in order, one at a time. Each kind has threads of its own, so that no number of
imports can keep a print waiting.
"""

import logging
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from campaign.models import Job
from campaign.refusals import Refused
from campaign.site.jobs import leftovers, uploads
from campaign.site.jobs.attempts import Attempt, Superseded

LOOK_EVERY = timedelta(seconds=0.2)
SHOW_LIFE_EVERY = timedelta(seconds=2)
LONGEST_SILENCE = timedelta(seconds=15)
TIDY_EVERY = timedelta(minutes=1)
THREADS_FOR_A_KIND = 4
# A job that itself brings the server down must not do so for ever.
MOST_ATTEMPTS = 3

logger = logging.getLogger(__name__)


@contextmanager
def running() -> Iterator[None]:
    runner = Runner()
    thread = threading.Thread(target=runner.keep_looking)
    thread.start()
    try:
        yield
    finally:
        runner.stopping.set()
        thread.join()


def take_next(full_kinds: frozenset[str] = frozenset()) -> Attempt | None:
    """Claims the oldest job that is due, that is first in its line, and that no living server has."""
    first_in_line: dict[object, Job] = {}
    for job in Job.objects.unfinished().exclude(kind__in=full_kinds):
        first_in_line.setdefault((job.kind, job.campaign_id), job)
    for job in first_in_line.values():
        now = timezone.now()
        if job.asked_at > now or (job.heard_at and now - job.heard_at < LONGEST_SILENCE):
            continue
        # Of two servers that try this together, only one still finds the row as it was.
        unchanged = Job.objects.unfinished().filter(pk=job.pk, attempt=job.attempt, heard_at=job.heard_at)
        if unchanged.update(attempt=F("attempt") + 1, heard_at=now):
            job.attempt += 1
            return Attempt(job)
    return None


def run(attempt: Attempt) -> None:
    job = attempt.job
    try:
        if job.attempt > MOST_ATTEMPTS:
            raise Refused(f"The server stopped {MOST_ATTEMPTS} times while it was doing this, so it was given up.")
        import_string(job.kind).work(attempt, **job.arguments)
        attempt.while_current().update(finished_at=timezone.now())
    except Superseded:
        return
    except Refused as refusal:
        attempt.fail(str(refusal))
    except Exception:
        logger.exception("A job failed: %s", job.kind)
        attempt.fail("Something went wrong on the server, and its log says what. Try again.")
    if "upload" in job.arguments and not Job.objects.unfinished().filter(pk=job.pk).exists():
        uploads.discard(job.arguments["upload"])


class Runner:
    def __init__(self) -> None:
        self.stopping = threading.Event()
        self._threads: dict[Attempt, threading.Thread] = {}
        self._show_life_at = self._tidy_at = timezone.now()

    def keep_looking(self) -> None:
        pause = timedelta()
        while not self.stopping.wait(pause.total_seconds()):
            try:
                self._look()
                pause = LOOK_EVERY
            except Exception:
                logger.exception("Jobs could not be looked for, and will be again")
                connection.close()
                pause = LONGEST_SILENCE / 3
        try:
            self._hand_back()
        finally:
            connection.close()

    def _look(self) -> None:
        self._threads = {attempt: thread for attempt, thread in self._threads.items() if thread.is_alive()}
        now = timezone.now()
        if now >= self._show_life_at:
            self._show_life_at = now + SHOW_LIFE_EVERY
            for attempt in self._threads:
                attempt.while_current().update(heard_at=timezone.now())
        while taken := take_next(self._full_kinds()):
            self._threads[taken] = threading.Thread(target=_run_and_disconnect, args=(taken,), daemon=True)
            self._threads[taken].start()
        if now >= self._tidy_at:
            self._tidy_at = now + TIDY_EVERY
            leftovers.tidy()

    def _full_kinds(self) -> frozenset[str]:
        at_work = Counter(attempt.job.kind for attempt in self._threads)
        return frozenset(kind for kind, threads in at_work.items() if threads >= THREADS_FOR_A_KIND)

    def _hand_back(self) -> None:
        """Another server, or the next start, then goes on at once. Each thread ends at its next write."""
        for attempt in self._threads:
            attempt.while_current().update(heard_at=None)


def _run_and_disconnect(attempt: Attempt) -> None:
    try:
        run(attempt)
    finally:
        connection.close()
