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

register = template.Library()


@register.simple_tag
def cached_include(name: str, **values: Hashable) -> SafeString:
    return _written(name, **values)


@lru_cache(maxsize=8192, typed=True)
def _written(name: str, **values: Hashable) -> SafeString:
    if any(isinstance(value, Model) for value in values.values()):
        raise TypeError(f"{name} was given a stored row, which stays equal to itself however it changes.")
    return mark_safe(render_to_string(name, values))
