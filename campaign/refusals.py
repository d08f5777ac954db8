"""Why an operation did nothing. Each message is for the person who asked."""

from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404

from rules.health import Refused

__all__ = ["BadValue", "NotAllowed", "NotFound", "Refused", "one_or_not_found"]

Row = TypeVar("Row", bound=Model)


class NotFound(Refused, Http404):
    """It is not there, or the viewer may not know that it is."""

    def __init__(self, message: str = "That is no longer there.") -> None:
        super().__init__(message)


class NotAllowed(Refused, PermissionDenied):
    """The viewer may see it, but may not do this to it."""


class BadValue(Refused):
    """One of the values that were given is at fault. A form shows the message beside the field of that name."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


def one_or_not_found(rows: QuerySet[Row], **which: Any) -> Row:
    """`get_object_or_404` for an operation, whose caller need not be a view."""
    try:
        return rows.get(**which)
    except ObjectDoesNotExist:
        raise NotFound from None
