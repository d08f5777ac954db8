"""The database that each release left behind must migrate, and read whole."""

from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command

from characters.models import Character, Entry
from tests.commands.visitor import query
from tests.program import DATA
from tests.reading import parse, pdf_text
from tests.table import Person, url

RELEASES = sorted((DATA / "releases").glob("*.sqlite3"))


def every_page(person):
    """Follows links from the home page, and returns the addresses that opened."""
    waiting, seen = ["/"], {"/"}
    while waiting:
        response = person.get(address := waiting.pop(), follow=True)
        assert response.status_code == 200, address
        if response["Content-Type"].startswith("text/html"):
            for link in (urlsplit(each.get("href", "")) for each in parse(response.text).iter("a")):
                if link.path.startswith(("/campaigns/", "/characters/")) and link.path not in seen:
                    seen.add(link.path)
                    waiting.append(link.geturl())
    return seen


def test_there_is_a_release_to_read():
    assert RELEASES


@pytest.mark.parametrize("file", RELEASES, ids=lambda file: file.stem)
def test_a_release_migrates_with_every_row_and_every_page_opens(transactional_db, file):
    call_command("restore", file, overwrite=True)
    ContentType.objects.clear_cache()

    models = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}
    for (table,) in query(file, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        if table.startswith(("campaign_", "characters_")):
            assert [(len(models[table]._base_manager.all()),)] == query(file, f"SELECT count(*) FROM {table}"), table
    told = query(file, "SELECT json_array_length(outcomes) FROM characters_entry ORDER BY id")
    assert told and [(len(entry.loaded_outcomes),) for entry in Entry.objects.all()] == told

    gm = Person("gm")
    pages = every_page(gm)
    for character in Character.objects.all():
        assert url("sheet", character) in pages
        assert character.name in gm.read(url("health_history", character))
    for name in ("ranil", "miri"):
        player = Person(name)
        own = Character.objects.get(player__user=player.user)
        assert url("sheet", own) in every_page(player)
        assert own.name in pdf_text(player.get(url("sheet_pdf", own)).content)
