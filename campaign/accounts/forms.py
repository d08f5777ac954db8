from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm, SetPasswordMixin
from django.http import HttpRequest

from campaign.accounts.passwords import NewPassword, new_password
from campaign.forms.editing import EditForm
from campaign.forms.fields import LineField
from campaign.models import User
from campaign.models.name_keys import name_key

# The width of the column that django-axes keeps it in. Some letters become three in a name's key.
LONGEST_NAME_COUNTED = 255


class AccountNameField(LineField):
    def __init__(self, **kwargs: Any) -> None:
        attrs = {"autofocus": True, "autocapitalize": "none", "autocomplete": "username"}
        super().__init__(label="Name", widget=forms.TextInput(attrs), **kwargs)

    def to_python(self, value: Any) -> str:
        return User.normalize_username(super().to_python(value))


class OwnPasswordField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}), **kwargs)


def name_being_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Failed logins count against an account however its name is spelled, and alike against a name that has none."""
    typed = AccountNameField().to_python((credentials or request.POST).get("username")).replace("\0", "")
    account = User.objects.named(typed)
    return account.username if account else name_key(typed)[:LONGEST_NAME_COUNTED]


class LoginForm(AuthenticationForm):
    username = AccountNameField()
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "That name and password do not match."}


class SignUpForm(SetPasswordMixin, forms.Form):
    username = AccountNameField(help_text="You log in with it, and the others at your table see it.")
    password1, password2 = SetPasswordMixin.create_password_fields(label2="Password again")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
        self.fields["password2"].help_text = ""

    def clean(self) -> None:
        self.validate_passwords()
        self.validate_password_for_user(User(username=self.cleaned_data.get("username", "")))

    def name_and_password(self) -> tuple[str, NewPassword]:
        name = self.cleaned_data["username"]
        return name, new_password(self.cleaned_data["password1"], User(username=name))


class ChangePasswordForm(SetPasswordForm):
    password = OwnPasswordField(label="Old password")
    field_order = ["password"]


class EmailForm(EditForm):
    email = forms.EmailField(
        label="E-mail",
        required=False,
        max_length=254,
        help_text="Optional. It is used only to send you a reset link, and nobody else is shown it.",
    )
    password = OwnPasswordField()


class ForgottenForm(forms.Form):
    email = forms.EmailField(label="E-mail", widget=forms.EmailInput({"autofocus": True, "autocomplete": "email"}))


class DeleteAccountForm(forms.Form):
    password = OwnPasswordField()
