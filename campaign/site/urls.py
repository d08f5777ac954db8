from django.contrib import admin
from django.urls import include, path

from campaign.site import poll
from campaign.site.jobs import views as jobs

urlpatterns = [
    path("accounts/", include("campaign.accounts.urls")),
    path("campaigns/<uuid:campaign_id>/poll/", poll.poll, name="poll"),
    path("jobs/<uuid:job_id>/", jobs.job, name="job"),
    path("api/v1/", include("characters.api.urls")),
    path("admin/", admin.site.urls),
    path("rules/", include("rules.reference.urls")),
    path("", include("campaign.members.urls")),
    path("", include("campaign.options.urls")),
    path("", include("characters.urls")),
]

handler400 = "campaign.site.errors.bad_request"
handler403 = "campaign.site.errors.forbidden"
handler404 = "campaign.site.errors.not_found"
handler500 = "campaign.site.errors.server_error"
