from django.contrib.auth.views import LogoutView
from django.urls import path

from campaign.accounts import first_run, owner, resets, views
from campaign.tokens import views as tokens

urlpatterns = [
    path("", views.account, name="account"),
    path("login/", views.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", views.change_password, name="password_change"),
    path("forgotten/", resets.forgotten, name="password_reset"),
    path("reset/<uidb64>/<token>/", resets.ResetPassword.as_view(), name="password_reset_confirm"),
    path("delete/", views.delete_account, name="delete_account"),
    path("tokens/", tokens.make, name="make_token"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("first-run/<token>/", first_run.make_owner, name="first_run"),
    path("all/", owner.accounts, name="accounts"),
    path("all/<uuid:user_id>/reset-link/", owner.reset_link, name="reset_link"),
    path("all/<uuid:user_id>/may-invite/", owner.allow_inviting, name="allow_inviting"),
    path("all/<uuid:user_id>/dismiss-mail-error/", owner.dismiss_mail_error, name="dismiss_mail_error"),
]
