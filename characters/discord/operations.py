"""Connecting a channel, choosing what goes there, testing it and disconnecting it."""

from campaign.access import Viewer
from campaign.merging import Edits, merged
from campaign.models import Campaign, DiscordChannel, Job
from campaign.refusals import BadValue, Refused
from campaign.writing import operation, require_gm
from characters.discord.jobs import post_a_test, post_news
from characters.discord.news import end_of_the_feed
from characters.discord.webhooks import webhook_in


@operation
def set_up(viewer: Viewer, address: str, edits: Edits) -> None:
    """With no `address`, the channel stays the same. A new one is told only what happens from now on."""
    require_gm(viewer)
    campaign = viewer.campaign
    channel = DiscordChannel.objects.filter(campaign=campaign).first() or DiscordChannel()
    topics = channel.topics | merged(edits, channel.topics)
    if address:
        webhook = webhook_in(address)
        _forget_the_channel(campaign)
        DiscordChannel.objects.create(campaign=campaign, webhook=webhook, last_line=end_of_the_feed(campaign), **topics)
        _set_state(campaign, Campaign.Discord.POSTING)
    elif channel.webhook:
        DiscordChannel.objects.filter(pk=channel.pk).update(**topics)
        campaign.announce(secret=True)
    else:
        raise BadValue("address", "Paste the address of the channel's webhook.")


@operation
def send_a_test(viewer: Viewer) -> Job:
    require_gm(viewer)
    campaign = viewer.campaign
    if campaign.discord != Campaign.Discord.POSTING:
        raise Refused("Connect a channel first.")
    under_way = viewer.person.jobs.unfinished().filter(kind=post_a_test.name, campaign_id=campaign.pk).first()
    return under_way or post_a_test.start("A test message to Discord", viewer.person, campaign.pk)


@operation
def disconnect(viewer: Viewer) -> None:
    require_gm(viewer)
    _forget_the_channel(viewer.campaign)
    _set_state(viewer.campaign, Campaign.Discord.OFF)


def _forget_the_channel(campaign: Campaign) -> None:
    DiscordChannel.objects.filter(campaign=campaign).delete()
    Job.objects.filter(kind=post_news.name, campaign_id=campaign.pk).delete()


def _set_state(campaign: Campaign, state: Campaign.Discord) -> None:
    campaign.discord = state
    campaign.save(update_fields=["discord"])
    campaign.announce(secret=True)
