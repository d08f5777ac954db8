import json
import shutil

import pytest

from tests.commands.visitor import Visitor, database_in, query
from tests.program import eventually, run, serving, starting, succeed

RENAME = "UPDATE campaign_campaign SET name = 'Changed'"
NAME = "SELECT name FROM campaign_campaign"
BIRET = [("The Road to Biret",)]


def contents(file):
    """Every row, but for logins and the times of migrations. PostgreSQL keeps JSON's keys in an order of its own."""

    def plain(value):
        return json.loads(value) if isinstance(value, str) and value.startswith(("{", "[")) else value

    def key_of(table):
        return query(file, f"SELECT name FROM pragma_table_info('{table}') WHERE pk")[0][0]

    tables = {name for (name,) in query(file, "SELECT name FROM sqlite_master WHERE type = 'table'")}
    return {
        table: [list(map(plain, row)) for row in query(file, f"SELECT * FROM {table} ORDER BY {key_of(table)}")]
        for table in tables - {"django_session", "django_migrations", "sqlite_sequence"}
    }


def backups_in(folder, kind):
    return sorted((folder / "data" / "backups").glob(f"{kind}-*"))


def test_a_backup_of_a_running_site_is_one_private_file_that_restores_elsewhere(site, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    with serving(site) as server:
        Visitor(server).log_in("gm")
        succeed(site, "backup", disk)
    [file] = disk.iterdir()
    assert file.stat().st_mode & 0o777 == 0o600
    [(login,)] = query(database_in(site), "SELECT session_key FROM django_session")
    assert not any(each.encode() in file.read_bytes() for each in (login, (site / "data" / "secret-key").read_text()))
    succeed(tmp_path, "restore", file)
    assert contents(database_in(tmp_path)) == contents(database_in(site))
    assert query(database_in(tmp_path), NAME) == BIRET


def test_a_restore_overwrites_only_when_told_to_and_keeps_what_it_replaces(site):
    succeed(site, "backup", "old")
    query(database_in(site), RENAME)
    assert "--overwrite" in run(site, "restore", "old").stderr
    assert query(database_in(site), NAME) == [("Changed",)]
    succeed(site, "restore", "old", "--overwrite")
    assert query(database_in(site), NAME) == BIRET
    assert query(*backups_in(site, "before-restore"), NAME) == [("Changed",)]


@pytest.mark.parametrize("kept", [0, 40_000])
def test_a_damaged_site_says_so_and_can_be_restored(site, kept):
    succeed(site, "backup", "good")
    database_in(site).write_bytes(damaged := (site / "good").read_bytes()[:kept].ljust(100_000, b"x"))
    assert "restore --overwrite" in run(site, "backup").stderr
    assert not backups_in(site, "musterbook")
    succeed(site, "restore", "good", "--overwrite")
    assert query(database_in(site), NAME) == BIRET
    assert backups_in(site, "before-restore")[0].read_bytes() == damaged


def test_what_is_no_whole_backup_changes_nothing(site):
    before, whole = contents(database_in(site)), database_in(site).read_bytes()
    for name, data in {"cut": whole[: len(whole) // 2], "text": b"Dear GM," * 50, "empty": b"", "later": whole}.items():
        (site / name).write_bytes(data)
    query(
        site / "later", "INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999', '2040-01-01')"
    )
    for name in ("cut", "text", "empty", "later", "missing"):
        assert f"Nothing was changed, since {name} " in run(site, "restore", name, "--overwrite").stderr
    assert contents(database_in(site)) == before
    shutil.copy(site / "later", database_in(site))
    assert "later release" in run(site, "migrate").stderr


def test_a_backup_replaces_no_file_and_is_never_of_an_empty_folder(site, tmp_path):
    assert "exists already" in run(site, "backup", database_in(site)).stderr
    assert "Cannot write" in run(site, "backup", "no/such/folder").stderr
    assert "no site to back up" in run(tmp_path, "backup").stderr


@pytest.mark.parametrize("command", ["migrate", "demo", "serve"])
def test_a_site_is_backed_up_before_it_migrates(site, command):
    query(database_in(site), "DROP TABLE django_session")
    query(database_in(site), "DELETE FROM django_migrations WHERE app = 'sessions'")
    assert not backups_in(site, "before-migration")
    if command == "serve":
        with serving(site):
            eventually(lambda: backups_in(site, "daily"))
    else:
        run(site, command)
    [file] = backups_in(site, "before-migration")
    migrated = "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"
    assert [query(each, migrated) for each in (file, database_in(site))] == [[(0,)], [(1,)]]
    assert query(file, NAME) == BIRET


def test_a_site_moves_to_postgresql_and_back_with_every_value_as_it_was(site, postgresql):
    query(
        database_in(site),
        "INSERT OR REPLACE INTO characters_portrait (character_id, version, picture, thumbnail) "
        "SELECT id, 'a', x'ffd800ff5c27', x'00' FROM characters_character",
    )
    query(database_in(site), "UPDATE characters_step SET at = '2030-01-02 03:04:05.678901', by_name = 'Łucja 🎲'")
    succeed(site, "backup", "out")
    succeed(site, "restore", "out", DATABASE_URL=postgresql)
    succeed(site, "backup", "back", DATABASE_URL=postgresql)
    assert contents(site / "back") == contents(database_in(site))
    with serving(site, DATABASE_URL=postgresql) as server:
        [(ranil,)] = query(postgresql, "SELECT id FROM characters_character WHERE name LIKE '%Ranil'")
        # The new entry needs a number that no restored one has.
        assert "After the move" in Visitor(server).log_in("gm").hit(ranil, "After the move").text


def test_a_restore_into_postgresql_overwrites_only_when_told_to_and_is_all_or_nothing(site, postgresql):
    succeed(site, "demo", DATABASE_URL=postgresql)
    query(postgresql, RENAME)
    query(postgresql, "CREATE TABLE not_ours AS SELECT 1")
    assert "--overwrite" in run(site, "restore", database_in(site), DATABASE_URL=postgresql).stderr
    shutil.copy(database_in(site), site / "orphans")
    query(site / "orphans", "DELETE FROM characters_step")
    assert "Nothing was changed" in run(site, "restore", "orphans", "--overwrite", DATABASE_URL=postgresql).stderr
    assert query(postgresql, NAME) == [("Changed",)]
    succeed(site, "restore", database_in(site), "--overwrite", DATABASE_URL=postgresql)
    assert query(postgresql, NAME) == BIRET and query(postgresql, "SELECT * FROM not_ours") == [(1,)]
    assert query(backups_in(site, "before-restore")[-1], NAME) == [("Changed",)]


def test_postgresql_is_backed_up_and_restored_from_before_an_upgrade(site, postgresql):
    succeed(site, "migrate", "auth", "0001")
    succeed(site, "restore", database_in(site), DATABASE_URL=postgresql)
    how_far = "SELECT count(*) > 1 FROM django_migrations WHERE app = 'auth'"
    assert query(postgresql, how_far) == [(True,)]
    succeed(site, "migrate", "sessions", "zero", DATABASE_URL=postgresql)
    succeed(site, "backup", "early", DATABASE_URL=postgresql)
    assert query(site / "early", "SELECT * FROM django_migrations WHERE app = 'sessions'") == []
    assert query(site / "early", NAME) == BIRET


def test_servers_that_share_postgresql_and_a_folder_make_one_daily_backup(site, postgresql):
    succeed(site, "restore", database_in(site), DATABASE_URL=postgresql)
    query(postgresql, RENAME)
    with starting(site, DATABASE_URL=postgresql) as one, starting(site, DATABASE_URL=postgresql) as other:
        eventually(lambda: one.answers() and other.answers() and backups_in(site, "daily"))
    [file] = (site / "data" / "backups").iterdir()
    assert query(file, NAME) == [("Changed",)]
    assert "ERROR" not in one.log.read_text() + other.log.read_text()
