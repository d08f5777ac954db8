from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from campaign import access
from campaign.accounts import operations
from campaign.accounts.forms import ChangePasswordForm, DeleteAccountForm, EmailForm, LoginForm
from campaign.accounts.passwords import new_password, proof_of
from campaign.forms.refusals import refusal_on
from campaign.models import User
from campaign.tokens import views as tokens

RESETS_ARE_NEWS_FOR = timedelta(days=30)
PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


def log_in_newcomer(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend=PASSWORD_BACKEND)


class Login(auth_views.LoginView):
    template_name = "campaign/login.html"
    form_class = LoginForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        site_is_empty = not User.objects.exists()
        sends_mail = bool(settings.EMAIL_HOST)
        return super().get_context_data(site_is_empty=site_is_empty, sends_mail=sends_mail, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        # Told at every login, since whoever used the link may have been the first to read it.
        for reset in form.get_user().password_resets.filter(at__gt=timezone.now() - RESETS_ARE_NEWS_FOR):
            messages.warning(self.request, f"{reset} If that was not you, change it and ask the site's owner why.")
        return super().form_valid(form)


def account(request: HttpRequest) -> HttpResponse:
    person = access.person(request)
    form = EmailForm(request.POST or None, initial={"email": person.email}) if settings.EMAIL_HOST else None
    if form and form.is_valid():
        with refusal_on(form):
            proof = proof_of(form.cleaned_data["password"], person)
            email = operations.change_email(access.caller(request), proof, form.edits())
            messages.success(request, f"Reset links go to {email}." if email else "Your e-mail is removed.")
            return redirect("account")
    context = {"form": form, "resets": person.password_resets.all(), **tokens.panel(request)}
    return render(request, "campaign/account.html", context)


def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(access.person(request), request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            proof = proof_of(form.cleaned_data["password"], form.user)
            password = new_password(form.cleaned_data["new_password1"], form.user)
            changed = operations.change_password(access.caller(request), proof, password)
            auth.update_session_auth_hash(request, changed)
            messages.success(request, "Your password is changed, and your other devices are logged out.")
            return redirect("account")
    return render(request, "campaign/change_password.html", {"form": form})


def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeleteAccountForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            proof = proof_of(form.cleaned_data["password"], access.person(request))
            operations.delete_account(access.caller(request), proof)
            auth.logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("login")
    return render(request, "campaign/delete_account.html", {"form": form})
