"""After SIGKILL at any point of a first start, a backup or a restore, the next start is clean."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from campaign.site import data_folder
from campaign.site.backups import turns
from tests.commands.killing import killing
from tests.commands.test_backups import BIRET, NAME, RENAME, backups_in, contents
from tests.commands.visitor import database_in, query
from tests.program import succeed

# What `serve` does before it listens.
START = ("migrate", "--verbosity=0", "--skip-checks")
RECORDING = 'INSERT INTO "django_migrations"'
ITS_OWN = {"backups", "lock", "secret-key", *(f"musterbook.sqlite3{ending}" for ending in ("", "-wal", "-shm"))}


def assert_nothing_is_left(site):
    assert {each.name for each in (site / "data").iterdir()} <= ITS_OWN
    assert not list(site.glob("data/backups/.*"))


def test_a_kill_while_the_folder_and_key_are_made_leaves_a_whole_key_or_none(tmp_path):
    key = tmp_path / "data" / "secret-key"
    with killing(tmp_path) as run:
        for point in count(1):
            if not run("version", at=point):
                break
            run("version")
            assert len(key.read_text()) > 50
            assert_nothing_is_left(tmp_path)
            shutil.rmtree(tmp_path / "data")
        assert point > 4
        key.write_text("")
        run("version")
    assert len(key.read_text()) > 50 and key.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_first_migration_that_is_killed_in_every_step_still_finishes(tmp_path, demo_data, database, request):
    variables = {"DATABASE_URL": request.getfixturevalue("postgresql")} if database == "postgresql" else {}
    kills = 0
    with killing(tmp_path, **variables) as run:
        # Each run gets one step further, and dies with the next one's tables made but not yet recorded.
        while run(*START, at=2 if kills else 1, sql=RECORDING, files=False):
            kills += 1
    steps = "SELECT count(*) FROM django_migrations"
    migrated = variables.get("DATABASE_URL", database_in(tmp_path))
    assert query(migrated, steps) == query(database_in(demo_data.parent), steps) == [(kills,)]
    assert_nothing_is_left(tmp_path)


def test_a_killed_backup_leaves_a_whole_file_or_none_even_on_another_disk(site):
    disk = site / "disk"
    (another_sites := disk / ".unfinished-theirs").mkdir(parents=True)
    whole = contents(database_in(site))
    with killing(site) as run:
        for point in count(1):
            if not run("backup", disk / "copy", "--skip-checks", at=point, sql="DELETE|VACUUM"):
                break
            run(*START)
            assert_nothing_is_left(site)
            if (disk / "copy").exists():
                assert contents(disk / "copy") == whole
                (disk / "copy").unlink()
            assert list(disk.iterdir()) == [another_sites]
    assert point > 10


def test_a_killed_restore_leaves_the_old_site_or_the_new_one(site):
    succeed(site, "backup", "good")
    query(database_in(site), RENAME)
    old, new = contents(database_in(site)), contents(site / "good")
    found = []
    with killing(site) as run:
        for point in count(1):
            run("restore", "good", "--overwrite", at=point, sql="VACUUM")
            run(*START)
            assert_nothing_is_left(site)
            found.append(contents(database_in(site)))
            if found[-1] != old:
                break
    assert found[-1] == new and point > 10
    assert contents(backups_in(site, "before-restore")[-1]) == old


def test_a_killed_restore_never_turns_a_damaged_site_into_an_empty_one(site):
    succeed(site, "backup", "good")
    database_in(site).write_bytes(damaged := b"x" * 100_000)
    with killing(site) as run:
        for point in count(1):
            run("restore", "good", "--overwrite", at=point)
            if database_in(site).read_bytes() != damaged:
                break
        run(*START)
    assert query(database_in(site), NAME) == BIRET and point > 10
    assert {each.read_bytes() for each in backups_in(site, "before-restore")} == {damaged}
    assert_nothing_is_left(site)


def test_a_killed_restore_into_postgresql_leaves_the_old_site(site, postgresql):
    with killing(site, DATABASE_URL=postgresql) as run:
        run("restore", database_in(site))
        query(postgresql, RENAME)
        for sql, point in (("DROP TABLE .* CASCADE", 9), ("SET CONSTRAINTS ALL DEFERRED", 1), ("SELECT setval", 2)):
            assert run("restore", database_in(site), "--overwrite", at=point, sql=sql, files=False)
            run(*START)
            assert query(postgresql, NAME) == [("Changed",)]
            assert_nothing_is_left(site)


def test_a_start_waits_for_a_backup_that_is_still_alive(transactional_db, tmp_path, monkeypatch):
    monkeypatch.setenv("MUSTERBOOK_DATA", str(tmp_path))

    def what_the_next_one_finds():
        with data_folder.locked():
            return list(tmp_path.glob(".unfinished-*"))

    with ThreadPoolExecutor(1) as other, turns.turn(), turns.scratch_folder(tmp_path):
        found = other.submit(what_the_next_one_finds)
        with pytest.raises(TimeoutError):
            found.result(0.1)
    assert found.result() == []
