"""The one way to write. Each feature's `operations.py` holds functions that are marked with these decorators."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from uuid import UUID

from django.db import transaction

from campaign import masking, recording
from campaign.access import Caller, Viewer
from campaign.direct import rows_with
from campaign.models import Campaign, Member, Receipt
from campaign.refusals import NotAllowed, NotFound

Values = ParamSpec("Values")
Result = TypeVar("Result")

_is_writing = ContextVar("is_writing", default=False)


class Repeated(Exception):
    """This request has been carried out before, so nothing was done again."""


def operation(write: Callable[Concatenate[Viewer, Values], Result]) -> Callable[Concatenate[Viewer, Values], Result]:
    """Marks a write in a campaign. It runs whole or not at all, under the campaign's lock, once for a request id.

    The function itself checks the right, writes, logs and announces, or raises `Refused`. It is given ids and not
    rows, and reads those rows through `access`, since any that were read before the lock may be out of date.
    """
    signature = inspect.signature(write)

    @wraps(write)
    def run(viewer: Viewer, /, *args: Values.args, **kwargs: Values.kwargs) -> Result:
        if viewer.borrowed:
            raise NotAllowed(f"You are viewing as {viewer.member}, which is read-only.")
        typed = frozenset(
            () if _is_writing.get() else masking.lines_in(signature.bind(viewer, *args, **kwargs).arguments)
        )
        with masking.true_words(typed), _writing() as is_outermost, locked(viewer.campaign):
            _count_once(viewer.request_id if is_outermost else None)
            _read_role_afresh(viewer.member)
            result = write(viewer, *args, **kwargs)
            if typed and not viewer.is_gm:
                masking.typed_by_a_player.send(write, campaign=viewer.campaign, lines=typed)
        return masking.handed_back(result)

    run.is_operation = True  # type: ignore[attr-defined]
    return run


def site_operation(
    write: Callable[Concatenate[Caller, Values], Result],
) -> Callable[Concatenate[Caller, Values], Result]:
    """Marks a write by someone who needs no place in a campaign for it, such as starting one or joining one."""

    @wraps(write)
    def run(caller: Caller, /, *args: Values.args, **kwargs: Values.kwargs) -> Result:
        with masking.true_words(), _writing() as is_outermost, transaction.atomic():
            _count_once(caller.request_id if is_outermost else None)
            return write(caller, *args, **kwargs)

    run.is_operation = True  # type: ignore[attr-defined]
    return run


def require_gm(viewer: Viewer) -> None:
    if not viewer.is_gm:
        raise NotAllowed("Only a GM may do that.")


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    """A transaction that waits for every other writer in the campaign, and then reads the campaign afresh.

    What is changed on any sheet inside it is recorded.
    """
    with transaction.atomic():
        try:
            campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
        except Campaign.DoesNotExist:
            raise NotFound("This campaign has been deleted.") from None
        with recording.noting(campaign):
            yield


@contextmanager
def _writing() -> Iterator[bool]:
    """Gives False for an operation that another one calls, which is part of the same request."""
    is_outermost = not _is_writing.get()
    token = _is_writing.set(True)
    try:
        yield is_outermost
    finally:
        _is_writing.reset(token)


def _count_once(request_id: UUID | None) -> None:
    if request_id:
        _, is_new = Receipt.objects.get_or_create(pk=request_id)
        if not is_new:
            raise Repeated


def _read_role_afresh(member: Member) -> None:
    stored = rows_with(Member, "id", [member.pk])
    if not stored:
        raise NotFound("You are no longer in this campaign.")
    member.role = stored[0].role
