from django.urls import path

from characters.journal import views, writing

urlpatterns = [
    path("", views.journal, name="journal"),
    path("new/", writing.new, name="new_note"),
    path("preview/", writing.preview, name="preview_note"),
    path("<uuid:note_id>/", views.note, name="note"),
    path("<uuid:note_id>/edit/", writing.edit, name="edit_note"),
    path("<uuid:note_id>/pin/", writing.pin, name="pin_note"),
    path("<uuid:note_id>/delete/", writing.delete, name="delete_note"),
]
