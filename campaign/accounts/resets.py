"""Password-reset links, and the e-mail by which people get their own."""

import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from campaign.models import User

BETWEEN_MESSAGES = timedelta(minutes=10)

logger = logging.getLogger(__name__)
# A reply that waited for the mail server would hold up the table, and its delay would tell who has an account.
_outbox = ThreadPoolExecutor(1)


class ForgottenForm(forms.Form):
    email = forms.EmailField(label="E-mail", widget=forms.EmailInput({"autofocus": True, "autocomplete": "email"}))


def link_path(holder: User) -> str:
    parts = [urlsafe_base64_encode(force_bytes(holder.pk)), default_token_generator.make_token(holder)]
    return reverse("password_reset_confirm", args=parts)


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    if not settings.EMAIL_HOST:
        raise Http404
    form = ForgottenForm(request.POST or None)
    if not form.is_valid():
        return render(request, "campaign/forgotten.html", {"form": form})
    for holder in User.objects.filter(email__iexact=form.cleaned_data["email"]):
        if _may_be_mailed_now(holder):
            # Never the request's Host header: whoever asks can write that.
            context = {"holder": holder, "site": settings.SITE_URL, "path": link_path(holder)}
            text = render_to_string("campaign/reset_mail.txt", context)
            _outbox.submit(_send, EmailMessage("A new password for Musterbook", text, to=[holder.email]))
    messages.success(request, "If an account has that address, a link is on its way. Allow ten minutes to ask again.")
    return redirect("login")


def _may_be_mailed_now(holder: User) -> bool:
    now = timezone.now()
    due = User.objects.filter(pk=holder.pk).exclude(reset_mailed_at__gt=now - BETWEEN_MESSAGES)
    return bool(due.update(reset_mailed_at=now))


def _send(message: EmailMessage) -> None:
    try:
        message.send()
    except (OSError, ValueError) as error:
        logger.error("A reset link was not sent. Check MUSTERBOOK_SMTP and MUSTERBOOK_MAIL_FROM: %r", error)
