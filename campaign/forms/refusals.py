"""Telling why an operation refused. Each context manager ends its block at a refusal, and lets the view go on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from campaign.forms.editing import EditForm
from campaign.merging import Clash
from campaign.refusals import BadValue, Refused


@contextmanager
def refusal_on(form: forms.BaseForm) -> Iterator[None]:
    """Puts a refusal among the form's errors, so that it can be shown again with all that was typed."""
    try:
        yield
    except Refused as refusal:
        if isinstance(refusal, Clash) and isinstance(form, EditForm):
            form.show_clash(refusal)
        elif isinstance(refusal, BadValue) and (name := refusal.name.removeprefix(form.add_prefix(""))) in form.fields:
            form.add_error(name, str(refusal))
        else:
            form.add_error(None, str(refusal))


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """For a button with no form around it: the next page shows the refusal."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def errors_in_a_line(form: forms.BaseForm) -> str:
    """For a form that is not shown again, such as a row of buttons."""
    return " ".join(str(message) for errors in form.errors.values() for message in errors)


def deleted_meanwhile(form: forms.BaseForm) -> None:
    """For a form that was sent after its subject had gone. It is shown again, so that the typing is not lost."""
    form.add_error(None, "Someone has deleted this meanwhile, so nothing was saved. What you typed is still below.")
