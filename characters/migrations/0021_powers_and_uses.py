from typing import Any

from django.db import migrations, models

import characters.models.rows


def _formula() -> Any:
    return models.CharField(blank=True, max_length=500)


def _line() -> Any:
    return models.CharField(blank=True, max_length=120)


def _on_every_row() -> dict[str, Any]:
    return {
        "text": models.TextField(blank=True),
        "healing": _formula(),
        "cost": _formula(),
        "paid_with": _line(),
        "effect": models.JSONField(default=dict, help_text="As an effect's `amounts`."),
        "effect_name": _line(),
        "lasts": _formula(),
        "lasts_unit": models.CharField(default="rounds", max_length=20),
        "reach": models.CharField(default="target", max_length=20),
        "avoidance": models.CharField(default="", max_length=20),
        "source": models.UUIDField(blank=True, null=True, help_text="The library entry that it was copied from."),
        "copied": models.JSONField(blank=True, null=True, help_text="That entry's values when they were last copied."),
    }


class Migration(migrations.Migration):
    dependencies = [("characters", "0020_sides_of_old_fights")]

    operations = [
        migrations.RenameField("character", "powers", "old_powers"),
        migrations.CreateModel(
            "Power",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("character", models.ForeignKey("characters.character", models.CASCADE, related_name="powers")),
                ("key", models.CharField(default=characters.models.rows.new_row_key, max_length=12)),
                ("name", models.CharField(max_length=120)),
                ("level", models.PositiveSmallIntegerField(default=1)),
                ("chance", _formula()),
                ("damage", _formula()),
                ("damage_type", models.CharField(default="bludgeoning", max_length=20)),
                ("penetration", models.PositiveSmallIntegerField(default=0)),
                *_on_every_row().items(),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("character", "key"), name="one_power_for_a_key")],
            },
        ),
        *(migrations.AddField(model, *column) for model in ("skill", "item") for column in _on_every_row().items()),
        migrations.AddField("skill", "next_level_cost", _formula()),
        migrations.AddField("item", "price", models.PositiveIntegerField(blank=True, null=True)),
        migrations.AddField("item", "price_in", _line()),
        migrations.AddField(
            "counter", "locked", models.BooleanField(default=False, help_text="Its player may not change it by hand.")
        ),
    ]
