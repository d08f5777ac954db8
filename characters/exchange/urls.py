from django.urls import path

from characters.exchange import exports, imports
from characters.exchange.library import views as library

urlpatterns = [
    path("schema/character.json", exports.schema, name="character_schema"),
    path("campaigns/new/", library.start_campaign, name="start_campaign"),
    path("campaigns/import/", imports.campaign, name="import_campaign"),
    path("campaigns/<uuid:campaign_id>/exchange/", imports.characters, name="exchange"),
    path("campaigns/<uuid:campaign_id>/exchange/template.csv", exports.template, name="roster_template"),
    path("campaigns/<uuid:campaign_id>/exchange/roster.csv", exports.roster, name="export_roster"),
    path("campaigns/<uuid:campaign_id>/exchange/campaign.jsonl", exports.campaign, name="export_campaign"),
    path("campaigns/<uuid:campaign_id>/exchange/library/", library.import_library, name="import_library"),
    path("campaigns/<uuid:campaign_id>/exchange/library/starter/", library.starter, name="starter_library"),
    path("campaigns/<uuid:campaign_id>/exchange/library.json", exports.library, name="export_library"),
    path("characters/<uuid:character_id>/export.json", exports.character, name="export_character"),
]
