from django.contrib.admin.apps import AdminConfig


class GameMasterAdminConfig(AdminConfig):
    default_site = "campaign.site.admin_site.GameMasterSite"
