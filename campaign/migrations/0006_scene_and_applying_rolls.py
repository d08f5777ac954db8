from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0005_players_raise_skills")]

    operations = [
        migrations.AddField(
            "campaign",
            "players_apply_rolls",
            models.BooleanField(default=False, verbose_name="A player's roll takes effect on others at once"),
        ),
        migrations.AddField("campaign", "light", models.CharField(default="day", max_length=10)),
        migrations.AddField("campaign", "surroundings", models.CharField(blank=True, max_length=120)),
    ]
