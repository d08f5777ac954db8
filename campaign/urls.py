from django.contrib import admin
from django.urls import include, path

from campaign import live

urlpatterns = [
    path("accounts/", include("campaign.accounts.urls")),
    path("campaigns/<uuid:campaign_id>/poll/", live.poll, name="poll"),
    path("admin/", admin.site.urls),
    path("rules/", include("rules.reference.urls")),
    path("", include("campaign.members.urls")),
    path("", include("campaign.options.urls")),
    path("", include("characters.urls")),
]

handler400 = "campaign.errors.bad_request"
handler403 = "campaign.errors.forbidden"
handler404 = "campaign.errors.not_found"
