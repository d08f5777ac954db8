from typing import Any

from django.db import migrations


def mark_the_beginning(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    former_value = apps.get_model("characters", "FormerValue")
    campaigns = apps.get_model("campaign", "Campaign").objects.using(database).values_list("pk", "clock")
    former_value.objects.using(database).bulk_create(
        former_value(campaign_id=pk, clock=clock, kind="campaign") for pk, clock in campaigns
    )


class Migration(migrations.Migration):
    dependencies = [("characters", "0030_former_values")]

    operations = [migrations.RunPython(mark_the_beginning, migrations.RunPython.noop)]
