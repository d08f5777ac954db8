from django.urls import path

from characters.library import views

urlpatterns = [
    path("", views.listing, name="library"),
    path("suggestions/", views.suggestions, name="library_suggestions"),
    path("new/<kind>/", views.add, name="new_library_entry"),
    path("kit/<kind>/<slug:key>/open/", views.open_kit_row, name="open_kit_row"),
    path("kit/<kind>/list/", views.add_kit_list, name="add_kit_list"),
    path("<uuid:entry_id>/", views.entry, name="library_entry"),
    path("<uuid:entry_id>/copies/", views.copies, name="library_copies"),
    path("<uuid:entry_id>/delete/", views.delete, name="delete_library_entry"),
]
