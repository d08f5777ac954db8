"""Each stored wound gains its penetrating points, so that a part's wounds add up to its loss of each type."""

from collections.abc import Iterator
from typing import Any

from django.db import migrations, models

BATCH = 500


def share_out(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    characters = apps.get_model("characters", "Character").objects.using(database)
    for batch in _batches(characters.only("health")):
        for character in batch:
            _upgrade(character.health)
        characters.bulk_update(batch, ["health"])

    entries = apps.get_model("characters", "Entry").objects.using(database)
    for batch in _batches(entries.only("state", "outcomes")):
        with_wounds = [entry for entry in batch if entry.state.get("wounds") or _closed(entry)]
        for entry in with_wounds:
            _upgrade(entry.state)
            for wound in _closed(entry):
                wound["penetrating"] = 0
        entries.bulk_update(with_wounds, ["state", "outcomes"])
    entries.update(format=2)


def _batches(rows: Any) -> Iterator[list[Any]]:
    rows = rows.order_by("pk")
    batch = list(rows[:BATCH])
    while batch:
        yield batch
        batch = list(rows.filter(pk__gt=batch[-1].pk)[:BATCH])


def _closed(entry: Any) -> list[dict[str, Any]]:
    return [outcome["closed"] for outcome in entry.outcomes if outcome.get("closed")]


def _upgrade(state: dict[str, Any]) -> None:
    """As `rules.body.points.shared_out` was when this was written, since the rules may move on."""
    for wound in state.get("wounds", ()):
        wound["penetrating"] = 0
    for part in state.get("parts", ()):
        wounds = [wound for wound in state["wounds"] if wound["part"] == part["part"]]
        for wound in wounds:
            cut = (wound["points"] - wound["bled"]) * 9 // 10 if wound["type"] == "penetrating" else 0
            wound["penetrating"] = min(wound["left"], wound["bled"] + cut)
        lacking = part["penetrating"] - sum(wound["penetrating"] for wound in wounds)
        if lacking > 0:
            wounds.sort(key=lambda wound: wound["type"] != "penetrating")
        for wound in wounds:
            change = max(-wound["penetrating"], min(lacking, wound["left"] - wound["penetrating"]))
            wound["penetrating"] += change
            lacking -= change


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_jobs")]

    operations = [
        migrations.AlterField("entry", "format", models.PositiveSmallIntegerField(default=2)),
        # The earlier code ignores the new key, so going back needs nothing.
        migrations.RunPython(share_out, migrations.RunPython.noop),
    ]
