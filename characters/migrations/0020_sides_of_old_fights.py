from typing import Any

from django.db import migrations
from django.db.models import Q


def put_the_party_on_its_side(apps: Any, schema_editor: Any) -> None:
    combatants = apps.get_model("characters", "Combatant").objects.using(schema_editor.connection.alias)
    combatants.filter(Q(character__followed=True) | Q(character__is_npc=False)).update(side="party")


class Migration(migrations.Migration):
    dependencies = [("characters", "0019_creatures_and_sides")]

    operations = [migrations.RunPython(put_the_party_on_its_side, migrations.RunPython.noop)]
