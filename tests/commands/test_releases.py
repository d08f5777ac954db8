"""The database that each release left behind must migrate, and read whole."""

import shutil
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connections

from campaign.models import User
from campaign.site.backups import copying, files
from characters.models import Character, Combatant, Entry, Species
from tests.campaign.accounts.test_accounts import log_in
from tests.commands.test_backups import backups_in
from tests.commands.visitor import query
from tests.program import DATA
from tests.reading import parse, pdf_text, text_of
from tests.table import Person, url

RELEASES = sorted((DATA / "releases").glob("*.sqlite3"))
# Tables that a migration has dropped on purpose.
DROPPED = {"characters_printjob": "A pack lasts half an hour, and is now a job."}
# What people typed, which no migration may change.
WORDS = {
    "campaign_user": ("username", "password"),
    "campaign_campaign": ("name", "clock"),
    "characters_character": ("name", "notes", "gm_notes"),
    "characters_species": ("name",),
    "characters_skill": ("name",),
    "characters_item": ("name",),
}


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
        if table.startswith(("campaign_", "characters_")) and table not in DROPPED:
            assert [(len(models[table]._base_manager.all()),)] == query(file, f"SELECT count(*) FROM {table}"), table
    for table, columns in WORDS.items():
        stored = models[table]._base_manager.values_list(*columns)
        assert sorted(stored) == sorted(query(file, f"SELECT {', '.join(columns)} FROM {table}")), table
    told = query(file, "SELECT json_array_length(outcomes) FROM characters_entry ORDER BY id")
    assert told and [(len(entry.loaded_outcomes),) for entry in Entry.objects.all()] == told
    sides = {str(each): each.side for each in Combatant.objects.all()}
    assert (sides["Lt. Ranil"], sides["Brom Keddle"], sides["Dragon-Serpent Ambusher"]) == ("party", "party", "foes")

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


@pytest.fixture
def with_namesakes(tmp_path):
    """Release 0.1.0 on SQLite took names that differ only in the case of a letter beyond A to Z."""
    file = shutil.copy(DATA / "releases" / "0.1.0.sqlite3", tmp_path / "namesakes")
    for old, new in (("ranil", "Émile"), ("miri", "émile")):
        password = make_password(f"{old}s own")
        query(file, f"UPDATE campaign_user SET username = '{new}', password = '{password}' WHERE username = '{old}'")
    for old, new in (("Human", "Élan"), ("Gerdlu", "élan")):
        query(file, f"UPDATE characters_species SET name = '{new}' WHERE name = '{old}'")
    return file


def test_namesakes_from_the_first_release_are_restored_and_both_log_in(transactional_db, with_namesakes):
    call_command("restore", with_namesakes, overwrite=True)
    ContentType.objects.clear_cache()
    for typed, password, name in (("ÉMILE", "ranils own", "Émile"), ("éMILE", "miris own", "émile")):
        assert log_in(typed, password).wsgi_request.user == User.objects.get(username=name)
    assert not log_in("Émile", "miris own").wsgi_request.user.is_authenticated
    assert Species.objects.filter(name_key__in=["élan", "élan (2)"]).count() == 2


def test_the_first_release_is_backed_up_and_migrated_where_it_stands(transactional_db, tmp_path, monkeypatch):
    """A restore migrates a copy on SQLite, so only this runs the migrations on PostgreSQL with rows in the tables."""
    monkeypatch.setenv("MUSTERBOOK_DATA", str(tmp_path / "data"))
    (tmp_path / "data").mkdir()
    with files.opened(RELEASES[0]) as release:
        copying.copy(release, connections["default"])
    ContentType.objects.clear_cache()
    call_command("migrate", verbosity=0)
    [backup] = backups_in(tmp_path, "before-migration")
    for asked in ("SELECT app, name FROM django_migrations ORDER BY 1, 2", "SELECT count(*) FROM characters_entry"):
        assert query(backup, asked) == query(RELEASES[0], asked)
    assert Character.objects.count() == query(backup, "SELECT count(*) FROM characters_character")[0][0]
    gm = Person(User.objects.named("GM").username)
    for character in Character.objects.all():
        assert character.name in gm.read(url("sheet", character))


def test_a_character_that_awaited_approval_in_the_first_release_reaches_the_gm(transactional_db, tmp_path):
    file = shutil.copy(DATA / "releases" / "0.1.0.sqlite3", tmp_path / "unapproved")
    query(file, "UPDATE characters_character SET approved = 0 WHERE name = 'Lt. Ranil'")
    call_command("restore", file, overwrite=True)
    ContentType.objects.clear_cache()
    roster = Person("gm").read(Character.objects.filter(approved=False).first().campaign.get_absolute_url())
    assert "Lt. Ranil is ready for your approval." in text_of(roster, "joining")
