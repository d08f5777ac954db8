"""`{% form_tokens %}`, which every form that posts has in place of `{% csrf_token %}`."""

from uuid import uuid4

from django import template
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

# What stands for the tokens in HTML that is kept. Nobody can type it, since what is typed is escaped.
GAP = mark_safe("<form-tokens>")


@register.simple_tag(takes_context=True)
def form_tokens(context: template.Context) -> SafeString:
    """Django's token against forgery, and the id by which a repeat of this form is known."""
    if context.get("is_kept"):
        return GAP
    # Both are made here, of letters and digits.
    return mark_safe(
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{context.get("csrf_token", "")}">'
        f'<input type="hidden" name="request_id" value="{uuid4()}">'
    )
