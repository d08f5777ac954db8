from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0022_powers_as_rows")]

    operations = [migrations.RemoveField("character", "old_powers")]
