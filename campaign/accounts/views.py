from datetime import timedelta
from typing import Any

from axes.utils import reset as forget_failed_logins
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import timezone

from campaign import access
from campaign.accounts.forms import DeleteAccountForm, EmailForm, LoginForm
from campaign.models import PasswordReset, User

RESETS_ARE_NEWS_FOR = timedelta(days=30)
PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


def log_in_newcomer(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend=PASSWORD_BACKEND)


class Login(auth_views.LoginView):
    template_name = "campaign/login.html"
    form_class = LoginForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        site_is_empty, sends_mail = not User.objects.exists(), bool(settings.EMAIL_HOST)
        return super().get_context_data(site_is_empty=site_is_empty, sends_mail=sends_mail, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        # Told at every login, since whoever used the link may have been the first to read it.
        for reset in form.get_user().password_resets.filter(at__gt=timezone.now() - RESETS_ARE_NEWS_FOR):
            messages.warning(self.request, f"{reset} If that was not you, change it and ask the site's owner why.")
        return super().form_valid(form)


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):
    template_name = "campaign/change_password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed, and your other devices are logged out."


class ResetPassword(SuccessMessageMixin, auth_views.PasswordResetConfirmView):
    template_name = "campaign/reset_password.html"
    success_url = reverse_lazy("login")
    success_message = "Your new password is set. Log in with it."

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        PasswordReset.objects.create(user=form.user)
        # Whoever needs the link has usually just locked themselves out by guessing.
        forget_failed_logins(username=form.user.username.upper())
        return super().form_valid(form)


def account(request: HttpRequest) -> HttpResponse:
    person = access.person(request)
    form = EmailForm(person, request.POST or None, initial={"email": person.email}) if settings.EMAIL_HOST else None
    if form and form.is_valid():
        person.email = form.cleaned_data["email"]
        person.save(update_fields=["email"])
        messages.success(request, f"Reset links go to {person.email}." if person.email else "Your e-mail is removed.")
        return redirect("account")
    return render(request, "campaign/account.html", {"form": form, "resets": person.password_resets.all()})


@transaction.atomic
def delete_account(request: HttpRequest) -> HttpResponse:
    person = access.person(request)
    form = DeleteAccountForm(person, request.POST or None)
    if form.is_valid():
        person.delete()
        auth.logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("login")
    return render(request, "campaign/delete_account.html", {"form": form})
