import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0027_hits_as_offers"),
    ]

    operations = [
        migrations.CreateModel(
            name="CreatureCopy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "copied",
                    models.JSONField(
                        help_text="By piece of the sheet, and then by column, as text. See `creatures.pieces`."
                    ),
                ),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.character"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="creature_copies",
                        to="characters.libraryentry",
                    ),
                ),
            ],
        ),
    ]
