from django.db import migrations, models


def _formula_columns(model_name: str) -> list[migrations.AlterField]:
    """A chance of 70 becomes the formula "70", and one that was left out becomes blank."""
    return [
        migrations.AlterField(model_name, "chance", models.CharField(blank=True, null=True, max_length=500)),
        migrations.AlterField(
            model_name, "chance", models.CharField(blank=True, default="", max_length=500), preserve_default=False
        ),
        migrations.AlterField(model_name, "damage", models.CharField(blank=True, max_length=500)),
    ]


class Migration(migrations.Migration):
    dependencies = [("characters", "0015_drafts")]

    operations = [
        migrations.AddField(
            "character",
            "house_stats",
            models.JSONField(default=dict, help_text="By name. One that is left out has the campaign's default."),
        ),
        migrations.AlterField(
            "effect",
            "amounts",
            models.JSONField(default=dict, help_text="What it adds, as a formula, by the key of a stat or figure."),
        ),
        *_formula_columns("item"),
        *_formula_columns("skill"),
    ]
