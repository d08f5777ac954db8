from tests.form_samples import Sample


def _editing(scene):
    return scene.url("edit_note", scene.note.pk)


SAMPLES = {
    "new_note": Sample(lambda scene: scene.url("new_note"), {"text": "Rain"}),
    "edit_note": Sample(_editing, {"text": "Rain"}, another_field={"audience": "gms"}, same_field={"text": "Snow"}),
    "pin_note": Sample(lambda scene: scene.note.get_absolute_url(), {"unpin": ""}),
    "delete_note": Sample(_editing),
}
WRITES_NOTHING = {"preview_note"}
