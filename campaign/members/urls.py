from django.urls import include, path

from campaign.members import invitations, views

in_a_campaign = [
    path("people/", views.people, name="people"),
    path("people/<uuid:member_id>/role/", views.change_role, name="change_role"),
    path("people/<uuid:member_id>/remove/", views.remove, name="remove_member"),
    path("people/<uuid:member_id>/view-as/", views.view_as, name="view_as"),
    path("view-as-gm/", views.view_as_gm, name="view_as_gm"),
    path("invitations/<uuid:invitation_id>/", invitations.show, name="invitation"),
    path("invitations/<uuid:invitation_id>/withdraw/", invitations.withdraw, name="withdraw_invitation"),
]
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(in_a_campaign)),
    path("join/<token>/", invitations.join, name="join"),
]
