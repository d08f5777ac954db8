"""`{% waiting_offers viewer %}`: the tray in which a GM confirms or dismisses what rolls offer."""

from django import template
from django.utils.safestring import SafeString, mark_safe

from campaign.access import Viewer
from campaign.site.cached_include import cached_include
from characters.rolls.targets import waiting
from characters.rolls.views import WAITING

register = template.Library()


@register.simple_tag(takes_context=True)
def waiting_offers(context: template.Context, viewer: Viewer) -> SafeString:
    if not viewer.is_gm:
        return mark_safe("")
    lines = waiting(viewer)
    if not lines:
        return cached_include(f"{WAITING}#tray")
    assert context.template is not None
    with context.push(lines=lines):
        return context.template.engine.get_template(f"{WAITING}#tray").render(context)
