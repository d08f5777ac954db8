"""The pages for someone who has forgotten their password."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import INTERNAL_RESET_SESSION_TOKEN, PasswordResetConfirmView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign import access
from campaign.accounts import operations
from campaign.accounts.forms import ForgottenForm
from campaign.accounts.passwords import new_password
from campaign.forms.refusals import refusal_on
from campaign.models import MailCheck


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    if not settings.EMAIL_HOST:
        raise Http404
    form = ForgottenForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            operations.ask_for_reset_mail(access.caller(request), form.cleaned_data["email"])
            return redirect(reverse("password_reset", query={"asked": "yes"}))
    check = MailCheck.objects.first() if "asked" in request.GET else None
    return render(request, "campaign/forgotten.html", {"form": form, "check": check})


class ResetPassword(PasswordResetConfirmView):
    template_name = "campaign/reset_password.html"

    def form_valid(self, form: Any) -> HttpResponse:
        token = self.request.session[INTERNAL_RESET_SESSION_TOKEN]
        with refusal_on(form):
            password = new_password(form.cleaned_data["new_password1"], form.user)
            operations.reset_password(access.caller(self.request), form.user.pk, token, password)
            messages.success(self.request, "Your new password is set. Log in with it.")
            return redirect("login")
        return self.form_invalid(form)
