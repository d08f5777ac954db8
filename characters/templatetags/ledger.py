from django import template

from campaign.models import Campaign
from characters.ledger import undoing
from characters.models import Step

register = template.Library()


@register.filter
def can_be_undone_in(step: Step, campaign: Campaign) -> bool:
    return undoing.can_be_undone(campaign, step)
