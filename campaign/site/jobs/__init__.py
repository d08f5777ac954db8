"""Long work, done outside any request. An operation calls `start`, and the `runner` of any server takes it up.

A job is a function marked `@job_kind`. If its server dies it is called again, so it must be safe to repeat. It fails
by raising `Refused`, whose message is shown to the person who asked.
"""

from campaign.site.jobs.attempts import Attempt
from campaign.site.jobs.kinds import job_kind

__all__ = ["Attempt", "job_kind"]
