"""Fills in what the last migration added. It is apart because PostgreSQL cannot alter a table whose rows it has just changed."""

from typing import Any

from django.db import migrations, models

from characters.names import phrase, searchable

BATCH = 500


def _of_an_entry(entry: Any) -> list[str]:
    cause = entry.action.get("cause") or entry.action.get("reason") or ""
    return [cause, *(outcome["text"] for outcome in entry.outcomes)]


TEXTS: dict[str, Any] = {
    "Entry": _of_an_entry,
    "Note": lambda note: [note.text, note.by_name],
    "Change": lambda change: [change.what] if change.is_prose else [change.what, change.before, change.after],
}


def make_searchable(apps: Any, schema_editor: Any) -> None:
    for name, texts in TEXTS.items():
        rows = apps.get_model("characters", name).objects.using(schema_editor.connection.alias).order_by("pk")
        batch = list(rows[:BATCH])
        while batch:
            for row in batch:
                row.search_words = searchable(texts(row))
            rows.bulk_update(batch, ["search_words"])
            batch = list(rows.filter(pk__gt=batch[-1].pk)[:BATCH])


def keep_players_lines(apps: Any, schema_editor: Any) -> None:
    """Nobody recorded who named a player's gear, and they have read it unmasked, so it all counts as theirs."""

    def rows(name: str) -> Any:
        return apps.get_model("characters", name).objects.using(schema_editor.connection.alias)

    lines: set[tuple[Any, str]] = set()
    for name in ("Skill", "Item", "Counter"):
        lines.update(rows(name).exclude(character__player=None).values_list("character__campaign", "name"))
    own_entries = rows("Entry").filter(step__by=models.F("character__player__user"))
    for campaign, action in own_entries.values_list("character__campaign", "action"):
        lines.update((campaign, action[key]) for key in ("cause", "name") if action.get(key))
    PlayerLine = apps.get_model("characters", "PlayerLine")
    kept = [PlayerLine(campaign_id=campaign, phrase=phrase(line)) for campaign, line in lines]
    rows("PlayerLine").bulk_create(kept, BATCH, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("characters", "0008_words")]

    operations = [
        migrations.RunPython(make_searchable, migrations.RunPython.noop),
        migrations.RunPython(keep_players_lines, migrations.RunPython.noop),
    ]
