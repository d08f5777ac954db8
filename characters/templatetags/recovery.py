"""The sick list, and ways of drawing along an axis of time."""

from typing import Any

from django import template

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.models import Role
from characters.clock.sick_list import Bar, SickList
from characters.health.axis import Axis

register = template.Library()
register.filter("percent_at", Axis.percent)
MOST_CAMPAIGNS = 3


@register.simple_tag
def sick_list_for(viewer: Viewer) -> SickList:
    return SickList(viewer)


@register.simple_tag(takes_context=True)
def as_gm_of_each(context: template.RequestContext) -> list[Viewer]:
    places = campaign_access.memberships(context.request).filter(role=Role.GM).order_by("-pk")
    return [Viewer(each) for each in places[:MOST_CAMPAIGNS]]


@register.simple_tag
def lengths(bar: Bar, axis: Axis, now: int) -> dict[str, Any]:
    """Where each stretch of a bar begins and how wide it is, in percent."""
    ends = (bar.line.wound.taken_at, now, bar.due_with_care or now, bar.due or now)
    taken, today, with_care, due = (axis.percent(at) for at in ends)
    stretches = {"saved": (with_care, due), "to-come": (today, with_care), "so-far": (min(taken, today - 0.4), today)}
    boxes = [(kind, f"{x:.2f}%", f"{end - x:.2f}%") for kind, (x, end) in stretches.items() if end > x]
    return {"boxes": boxes, "today": f"{today}%", "due": f"{due}%"}
