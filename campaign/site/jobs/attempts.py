"""What a running job is given, to write in batches and to report on itself."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from campaign.access import Viewer
from campaign.models import Job, Member
from campaign.models.jobs import JobQuerySet
from campaign.refusals import NotFound


class Superseded(Exception):
    """The job was withdrawn, or handed to another attempt, so this one must stop."""


class Attempt:
    """One run of a job. `job` is as it stood when this run began."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._next_batch_at = 0.0

    def viewer(self) -> Viewer:
        """Whoever asked for the job, with the rights that they have now."""
        members = Member.objects.select_related("campaign", "user")
        member = members.filter(campaign=self.job.campaign_id, user=self.job.person_id).first()
        if member is None:
            raise NotFound("You are no longer in this campaign.")
        return Viewer(member)

    def report(self, parts_done: int, of: int, **result_so_far: Any) -> None:
        self._update(parts_done=parts_done, parts=of, result=result_so_far)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """A short transaction, which only the job's latest attempt can enter.

        SQLite keeps no queue of writers: each tries again after a sleep. So a job leaves the lock free for as long
        as it last held it, or they might never find it free.
        """
        if connection.vendor == "sqlite":
            time.sleep(max(0, self._next_batch_at - time.monotonic()))
        with transaction.atomic():
            began = time.monotonic()
            self._update(heard_at=timezone.now())
            yield
        ended = time.monotonic()
        self._next_batch_at = ended + (ended - began)

    def finish(self, **result: Any) -> None:
        """Call it in the last batch, where a job that is killed must not do that batch again.

        The job's page sends its person on to the result's `address`, with its `message`.
        """
        self._update(finished_at=timezone.now(), result=result)

    def fail(self, why: str) -> None:
        self.while_current().update(finished_at=timezone.now(), failure=why)

    def while_current(self) -> JobQuerySet:
        """The job's row, for as long as this attempt may write to it."""
        return Job.objects.unfinished().filter(pk=self.job.pk, attempt=self.job.attempt, heard_at__isnull=False)

    def _update(self, **columns: Any) -> None:
        if not self.while_current().update(**columns):
            raise Superseded
