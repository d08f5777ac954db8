"""Does what a server's runner would, in the test's own thread and transaction."""

from django.db.models import F

from campaign.models import Job
from campaign.site.jobs import runner


def finish_jobs():
    while attempt := runner.take_next():
        runner.run(attempt)


def fall_silent():
    """As if the server of each running job had died a while ago."""
    Job.objects.update(heard_at=F("heard_at") - runner.LONGEST_SILENCE)


def after_its_job(person, response):
    """The page that someone ends on, having been sent to a job's page."""
    if response.status_code != 302:
        return response
    finish_jobs()
    return person.get(response.url, follow=True)
