from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.http import HttpRequest

from campaign.forms.fields import LineField
from campaign.models import User

# The width of the column that django-axes keeps it in. Some letters become three in upper case.
LONGEST_NAME_COUNTED = 255


class AccountNameField(LineField):
    def __init__(self, **kwargs: Any) -> None:
        attrs = {"autofocus": True, "autocapitalize": "none", "autocomplete": "username"}
        super().__init__(label="Name", widget=forms.TextInput(attrs), **kwargs)

    def to_python(self, value: Any) -> str:
        return User.normalize_username(super().to_python(value))


def name_being_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Failed logins count against a name however it is spelled, since any letter case logs in."""
    typed = (credentials or request.POST).get("username")
    return AccountNameField().to_python(typed).replace("\0", "").upper()[:LONGEST_NAME_COUNTED]


class LoginForm(AuthenticationForm):
    username = AccountNameField()
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "That name and password do not match."}


class SignUpForm(BaseUserCreationForm):
    username = AccountNameField(help_text="You log in with it, and the others at your table see it.")

    class Meta:
        model = User
        fields = ["username"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=name).exists():
            raise forms.ValidationError("Someone has that name already. If it is you, log in instead.")
        return name


class WithPasswordForm(forms.Form):
    """For what a passer-by at a logged-in screen must not do."""

    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(WithPasswordForm):
    email = forms.EmailField(
        label="E-mail",
        required=False,
        max_length=254,
        help_text="Optional. It is used only to send you a reset link, and nobody else is shown it.",
    )
    field_order = ["email", "password"]


class DeleteAccountForm(WithPasswordForm):
    def clean(self) -> None:
        if self.user.is_owner:
            raise forms.ValidationError("The site needs its owner, so this account cannot be deleted.")
        for member in self.user.memberships.all():
            member.campaign.lock()
            if member.is_only_gm:
                raise forms.ValidationError(
                    f"You are the only GM of {member.campaign}. Make someone else a GM, or delete that campaign."
                )
