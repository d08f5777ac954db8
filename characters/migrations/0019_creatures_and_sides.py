import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0018_library"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="is_pattern",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="character",
            name="shape",
            field=models.CharField(default="person", max_length=20),
        ),
        migrations.AddField(
            model_name="character",
            name="varies",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="combatant",
            name="planned",
            field=models.BooleanField(default=True, help_text="Neither a copy made for the fight, nor a latecomer."),
        ),
        migrations.AddField(
            model_name="combatant",
            name="side",
            field=models.CharField(choices=[("party", "The party"), ("foes", "Foes")], default="foes", max_length=10),
        ),
        migrations.AddField(
            model_name="combatant",
            name="unready",
            field=models.BooleanField(default=False, help_text="Surprised at the start, unless they notice it coming."),
        ),
        migrations.CreateModel(
            name="PlannedCreature",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "side",
                    models.CharField(choices=[("party", "The party"), ("foes", "Foes")], default="foes", max_length=10),
                ),
                (
                    "unready",
                    models.BooleanField(
                        default=False, help_text="Surprised at the start, unless they notice it coming."
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("how_many", models.PositiveSmallIntegerField()),
                (
                    "creature",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="plans",
                        to="characters.character",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="creatures", to="characters.encounter"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("encounter", "creature", "side"), name="on_a_side_once")
                ],
            },
        ),
    ]
