"""What happens to characters when something happens in `campaign`, which may not import them."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from campaign.access import Viewer
from campaign.masking import typed_by_a_player
from campaign.members.operations import accepted
from campaign.models import Campaign, Invitation, Member
from campaign.models.campaigns import news_to_post
from campaign.recording import Notes, written
from characters.discord.jobs import post_soon
from characters.models import Character, FeedLine, FormerValue, Note, PlayerLine, Roll, Species, Step
from characters.past.keeping import keep
from characters.roster.operations import hand_over
from rules.energion.species import BOOK_SPECIES


@receiver(post_save, sender=Campaign)
def give_the_book_species(instance: Campaign, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw and instance.ruleset.has_species:
        Species.objects.bulk_create(Species.from_the_book(instance, species) for species in BOOK_SPECIES)


@receiver(post_save, sender=Campaign)
def begin_the_record(instance: Campaign, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw:
        FormerValue.begin(instance)


@receiver(written)
def keep_what_sheets_were(notes: Notes, **kwargs: Any) -> None:
    keep(notes)


@receiver(accepted)
def hand_over_promised_characters(invitation: Invitation, member: Member, **kwargs: Any) -> None:
    if promised := list(Character.objects.filter(invitation=invitation).values_list("pk", flat=True)):
        hand_over(Viewer(invitation.author), promised, member.pk)


@receiver(typed_by_a_player)
def keep_a_players_lines(campaign: Campaign, lines: frozenset[str], **kwargs: Any) -> None:
    PlayerLine.keep(campaign, lines)


@receiver(post_save, sender=Roll)
@receiver(post_save, sender=Step)
@receiver(post_save, sender=Note)
def add_to_the_feed(instance: Roll | Step | Note, created: bool, raw: bool, update_fields: Any, **kwargs: Any) -> None:
    """An edited note moves to the end, since it may have new readers. A roll whose use is undone leaves."""
    if isinstance(instance, Step) and instance.undoes_id and not raw:
        undone = Roll.objects.filter(used_in=instance.undoes_id)
        instance.campaign.feed.filter(subject__in=undone.values("pk")).update(subject=None)
    is_edited = isinstance(instance, Note) and not created and not update_fields
    if is_edited:
        instance.campaign.feed.filter(subject=instance.pk).update(subject=None)
    if (created or is_edited) and not raw:
        FeedLine.objects.create(campaign_id=instance.campaign_id, subject=instance.pk)


@receiver(news_to_post)
def post_to_discord(campaign: Campaign, **kwargs: Any) -> None:
    post_soon(campaign)
