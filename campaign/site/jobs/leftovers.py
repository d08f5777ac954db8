"""Clears away what jobs leave: their own rows, their uploads, and a campaign that one failed to make or to delete."""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from campaign.models import Campaign, Job
from campaign.site.jobs import uploads
from campaign.site.jobs.erasing import erase_campaign

# An upload is stored a moment before its job is.
UPLOAD_WAITS_FOR = timedelta(minutes=1)


def tidy() -> None:
    failed = Job.objects.exclude(failure="").values("campaign_id")
    in_hand = Job.objects.unfinished().values("campaign_id")
    for campaign in Campaign.objects.filter(members=None, pk__in=failed).exclude(pk__in=in_hand):
        erase_campaign.start(f"Deleting {campaign}", None, campaign.pk)
    for job in Job.objects.filter(finished_at__lt=timezone.now() - Job.KEPT_FOR):
        job.delete()
    _discard_unwanted_uploads()


def _discard_unwanted_uploads() -> None:
    long_ago = (timezone.now() - UPLOAD_WAITS_FOR).timestamp()
    wanted = {job.arguments.get("upload") for job in Job.objects.unfinished()}
    for file in uploads.folder().glob("*"):
        with suppress(FileNotFoundError):
            if file.name not in wanted and file.stat().st_mtime < long_ago:
                file.unlink()
