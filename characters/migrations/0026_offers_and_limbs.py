from typing import Any

from django.db import migrations, models


def _step(help_text: str) -> Any:
    return models.ForeignKey("characters.step", models.SET_NULL, null=True, related_name="+", help_text=help_text)


class Migration(migrations.Migration):
    dependencies = [("characters", "0025_recordings")]

    operations = [
        migrations.RenameField("roll", "hit", "offer"),
        migrations.AlterField(
            "roll",
            "offer",
            models.JSONField(null=True, help_text="The hit, healing or effect that it offers its targets."),
        ),
        migrations.AddField("roll", "targets", models.JSONField(default=list)),
        migrations.AddField(
            "roll",
            "waits",
            models.BooleanField(default=False, help_text="Its offer is still to be confirmed or dismissed."),
        ),
        migrations.AddField("roll", "used_in", _step("What the tap wrote.")),
        migrations.AlterField("roll", "sent_in", _step("What applied its offer.")),
        migrations.AddIndex(
            "roll", models.Index(fields=["campaign", "at"], condition=models.Q(waits=True), name="rolls_that_wait")
        ),
        *(
            migrations.AddField(model, "limbs", models.CharField(default="", max_length=20))
            for model in ("skill", "item", "power")
        ),
    ]
