"""Each job posts one message, and queues the next. So no thread sleeps through an outage or a rate limit."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign, DiscordChannel, Job
from campaign.refusals import NotFound, one_or_not_found
from campaign.site.jobs import Attempt, job_kind
from campaign.writing import locked, require_gm
from characters.discord import news, webhooks
from characters.discord.webhooks import Answer, Verdict

# What happens meanwhile shares the message, and a slip can still be taken back.
GATHER_FOR = timedelta(seconds=2)
LONGEST_BETWEEN_TRIES = timedelta(minutes=5)


def post_soon(campaign: Campaign, not_within: timedelta = timedelta()) -> None:
    """Call it under the campaign's lock. At most one job waits, and it takes whatever news there is by then."""
    waiting = Job.objects.unfinished().filter(kind=post_news.name, campaign_id=campaign.pk, attempt=0)
    if not waiting.exists():
        post_news.start("Posting to Discord", None, campaign.pk, max(not_within, GATHER_FOR))
    elif not_within:
        then = timezone.now() + not_within
        waiting.filter(asked_at__lt=then).update(asked_at=then)


@job_kind
def post_news(attempt: Attempt) -> None:
    campaign = one_or_not_found(Campaign.objects.all(), pk=attempt.job.campaign_id)
    # A writer who found this job waiting, and so queued no other, has committed by the time that the lock is had.
    with locked(campaign):
        channel = _channel_of(campaign)
        up_to = news.end_of_the_feed(campaign)
    if channel is None:
        return
    message = news.next_message(channel, up_to)
    answer = webhooks.post(channel.webhook, message.text) if message.text else None
    is_settled = answer is None or answer.verdict in (Verdict.POSTED, Verdict.REFUSED)
    with locked(campaign):
        if is_settled:
            DiscordChannel.objects.filter(pk=channel.pk).update(**message.progress)
        if answer:
            _heed(campaign, channel, answer)
        if campaign.discord == Campaign.Discord.POSTING and not (is_settled and message.is_all):
            post_soon(campaign)
        attempt.finish()


@job_kind
def post_a_test(attempt: Attempt) -> None:
    viewer = attempt.viewer()
    require_gm(viewer)
    campaign = viewer.campaign
    channel = _channel_of(campaign)
    if channel is None:
        raise NotFound("The channel has been disconnected.")
    answer = webhooks.post(
        channel.webhook, f"Musterbook will post the news of **{webhooks.as_text(campaign.name)}** here."
    )
    with locked(campaign):
        _heed(campaign, channel, answer)
    # That page tells of any trouble.
    page = reverse("discord", args=[campaign.pk])
    attempt.finish(address=page, message="" if answer.trouble else "The test message is in the channel.")


def _channel_of(campaign: Campaign) -> DiscordChannel | None:
    return DiscordChannel.objects.select_related("campaign").filter(campaign=campaign).exclude(webhook="").first()


def _heed(campaign: Campaign, channel: DiscordChannel, answer: Answer) -> None:
    # A GM may have replaced the webhook while Discord was being asked.
    still_there = DiscordChannel.objects.filter(pk=channel.pk)
    failing_since = (channel.failing_since or timezone.now()) if answer.verdict is Verdict.UNREACHABLE else None
    if not still_there.update(trouble=answer.trouble, failing_since=failing_since):
        return
    if answer.verdict is Verdict.GONE:
        still_there.update(webhook="")
        campaign.discord = Campaign.Discord.STOPPED
        campaign.save(update_fields=["discord"])
        campaign.announce(secret=True)
    elif failing_since:
        # Each pause is as long as the outage so far, so they double.
        post_soon(campaign, max(answer.wait, min(timezone.now() - failing_since, LONGEST_BETWEEN_TRIES)))
    elif answer.wait:
        # Even with nothing left to post, a job that waits holds later news back.
        post_soon(campaign, answer.wait)
