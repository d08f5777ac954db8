from datetime import timedelta
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils import timezone

from campaign import access
from campaign.accounts.forms import DeleteAccountForm, LoginForm
from campaign.models import PasswordReset, User

RESETS_ARE_NEWS_FOR = timedelta(days=30)
PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


def log_in_newcomer(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend=PASSWORD_BACKEND)


class Login(auth_views.LoginView):
    template_name = "campaign/login.html"
    form_class = LoginForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(site_is_empty=not User.objects.exists(), **kwargs)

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
        return super().form_valid(form)


def account(request: HttpRequest) -> HttpResponse:
    return render(request, "campaign/account.html", {"resets": access.person(request).password_resets.all()})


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
