from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401
from django.contrib.auth.models import Group

# Importing GroupAdmin registered Django's permission groups. Rights here come from roles in a campaign.
admin.site.unregister(Group)
