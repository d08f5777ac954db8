from django.urls import include, path

from characters.creation import objects
from characters.creation import views as creation
from characters.health import clock
from characters.health import views as health
from characters.printing import views as printing
from characters.roster import home, inviting
from characters.roster import views as roster
from characters.sheets import portraits
from characters.sheets import views as sheets
from characters.species import views as species

in_a_campaign = [
    path("", roster.roster, name="roster"),
    path("act/", roster.act, name="roster_act"),
    path("invite/", inviting.invite, name="invite"),
    path("new/", creation.create, name="create"),
    path("new/preview/", creation.preview, name="create_preview"),
    path("new/stats/", creation.stats, name="create_stats"),
    path("new/npcs/", creation.roll_npcs, name="roll_npcs"),
    path("species/", species.listing, name="species"),
    path("species/new/", species.edit, name="new_species"),
    path("species/<uuid:species_id>/", species.edit, name="edit_species"),
    path("species/<uuid:species_id>/delete/", species.delete, name="delete_species"),
    path("clock/", clock.clock, name="clock"),
    path("clock/preview/", clock.preview, name="clock_preview"),
    path("wound-rules/", clock.wound_rules, name="wound_rules"),
    path("new/object/", objects.create, name="create_object"),
    path("steps/<uuid:step_id>/undo/", clock.undo, name="undo"),
]
of_a_character = [
    path("", sheets.sheet, name="sheet"),
    path("recompute/", sheets.recompute, name="recompute"),
    path("new-row/<kind>/", sheets.new_row, name="new_row"),
    path("changes/", sheets.changes, name="changes"),
    path("operators/", objects.operators, name="operators"),
    path("portrait/", portraits.change, name="change_portrait"),
    path("portrait.jpg", portraits.picture, name="portrait"),
    path("health/", health.history, name="health_history"),
    path("health/record/", health.record, name="record_health"),
    path("health/undo/<uuid:step_id>/", health.undo, name="undo_health"),
    path("sheet.pdf", printing.sheet_pdf, name="sheet_pdf"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("example/", home.load_example, name="load_example"),
    path("campaigns/<uuid:campaign_id>/", include(in_a_campaign)),
    path("campaigns/<uuid:campaign_id>/journal/", include("characters.journal.urls")),
    path("characters/<uuid:character_id>/", include(of_a_character)),
]
