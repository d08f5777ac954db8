"""Fills in what the last migration added, which PostgreSQL cannot do in the same transaction."""

from typing import Any

from django.db import migrations

from characters.names import in_order


def fill_in(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("characters", "Character").objects.using(schema_editor.connection.alias)
    characters = list(rows.only("name"))
    for character in characters:
        character.name_order = in_order(character.name)
    rows.bulk_update(characters, ["name_order"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("characters", "0010_name_order")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
