from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Concatenate
from uuid import UUID

from django.utils import timezone

from campaign.models import Job, User
from campaign.site.jobs.attempts import Attempt


@dataclass(frozen=True)
class JobKind:
    work: Callable[..., None]

    @property
    def name(self) -> str:
        return f"{self.work.__module__}.{self.work.__name__}"

    def start(
        self, title: str, person: User | None, campaign_id: UUID, delay: timedelta = timedelta(), /, **arguments: Any
    ) -> Job:
        """Queues it in the caller's transaction, so an operation that fails starts nothing. Arguments are JSON."""
        due_at = timezone.now() + delay
        return Job.objects.create(
            kind=self.name, title=title, person=person, campaign_id=campaign_id, arguments=arguments, asked_at=due_at
        )


def job_kind(work: Callable[Concatenate[Attempt, ...], None]) -> JobKind:
    """Marks a function that takes an `Attempt`, and then the job's arguments by name."""
    return JobKind(work)
