"""`{% form_tokens %}`, which every form that posts has in place of `{% csrf_token %}`."""

from uuid import uuid4

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def form_tokens(context: template.Context) -> SafeString:
    """Django's token against forgery, and the id by which a repeat of this form is known."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="request_id" value="{}">',
        context.get("csrf_token", ""),
        uuid4(),
    )
