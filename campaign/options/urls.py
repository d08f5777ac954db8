from django.urls import path

from campaign.options import aging, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/settings/", views.settings, name="campaign_settings"),
    path("campaigns/<uuid:campaign_id>/house-rules/", views.house_rules, name="house_rules"),
    path("campaigns/<uuid:campaign_id>/house-rules/aging/", aging.edit_aging, name="aging"),
    path("campaigns/<uuid:campaign_id>/delete/", views.delete, name="delete_campaign"),
]
