from typing import Any

from django.db import migrations


def hits_as_offers(apps: Any, editor: Any) -> None:
    """One that was never applied goes on waiting only if no game time has passed since."""
    every_roll = apps.get_model("characters", "Roll").objects.using(editor.connection.alias)
    every_roll.filter(sent_in__undone_by__isnull=False).update(sent_in=None)
    rolls = list(every_roll.filter(offer__isnull=False).select_related("campaign", "character"))
    for roll in rolls:
        roll.offer["damage"] = roll.offer.pop("points")
        if roll.offer.pop("target", None):
            roll.targets = [{"id": str(roll.character_id), "name": roll.character.name, "seen": True}]
        roll.waits = roll.sent_in_id is None and roll.clock == roll.campaign.clock
    every_roll.bulk_update(rolls, ["offer", "targets", "waits"], 500)


class Migration(migrations.Migration):
    dependencies = [("characters", "0026_offers_and_limbs")]

    operations = [migrations.RunPython(hits_as_offers, migrations.RunPython.noop)]
