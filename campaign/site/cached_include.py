"""`{% cached_include "template#partial" name=value %}`: an include that is written once for each set of values.

After one change, every open page is fetched again, and nearly all of it is as it was. The partial sees the values
that it is given and nothing else, so what is kept can never be out of date, or hold what its viewer was not given.
"""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.db.models import Model
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaign.forms import tokens

register = template.Library()


@register.simple_tag(takes_context=True, name="cached_include")
def with_fresh_tokens(context: template.Context, name: str, **values: Hashable) -> SafeString:
    """Each form in the partial gets this viewer's tokens."""
    first, *rest = cached_include(name, **values).split(tokens.GAP)
    return mark_safe(first + "".join(tokens.form_tokens(context) + each for each in rest))


@lru_cache(maxsize=8192, typed=True)
def cached_include(name: str, **values: Hashable) -> SafeString:
    if any(isinstance(value, Model) for value in values.values()):
        raise TypeError(f"{name} was given a stored row, which stays equal to itself however it changes.")
    return mark_safe(render_to_string(name, {**values, "is_kept": True}))
