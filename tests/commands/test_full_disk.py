import resource
import sqlite3
from contextlib import closing

import pytest

from tests.commands.visitor import Visitor, database_in, query
from tests.program import eventually, serving, succeed
from tests.reading import form_data
from tests.table import HTMX, PASSWORD


def assert_it_is_named(trouble, gm, invite):
    page = gm.submit(invite, note="Kim")
    assert page.status == 503 and trouble in page.text and "The fault is in Musterbook" not in page.text
    sentence = gm.ask(invite, form_data(gm.ask(invite).text, "note"), HTMX)
    assert sentence.status == 503 and trouble in sentence.text
    assert sentence.headers["Content-Type"].startswith("text/plain")
    eventually(lambda: gm.ask("/health/").status == 503)
    assert trouble in gm.ask("/health/").text


def limit_files(server, size):
    """The system then refuses to write past that size, even for root."""
    for pid in server.process_ids():
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit a process that is running.")
def test_a_full_disk_is_named_until_there_is_room_again(site):
    with serving(site) as server:
        gm = Visitor(server).log_in("gm")
        invite = gm.find("campaigns") + "invite/"
        limit_files(server, 1)
        assert_it_is_named("disk is full", gm, invite)
        upload = gm.submit(invite, note="Kim", padding="x" * 100_000)
        assert upload.status == 503 and "disk is full" in upload.text
        limit_files(server, resource.RLIM_INFINITY)
        eventually(lambda: gm.ask("/health/").status == 200)
        assert gm.submit(invite, note="Kim").status == 302


def test_a_read_only_sqlite_file_is_named(site):
    with serving(site) as server:
        gm = Visitor(server).log_in("gm")
        invite = gm.find("campaigns") + "invite/"
    with closing(sqlite3.connect(database_in(site))) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    # Root may write to any file, but SQLite will not to one whose header asks for a later version to write it.
    with database_in(site).open("r+b") as file:
        file.seek(18)
        file.write(b"\x03")
    with serving(site) as gm.server:
        assert_it_is_named("read-only", gm, invite)


def test_a_read_only_postgresql_is_named(tmp_path, postgresql):
    succeed(tmp_path, "demo", "--password", PASSWORD, DATABASE_URL=postgresql)
    with serving(tmp_path, DATABASE_URL=postgresql) as server:
        gm = Visitor(server).log_in("gm")
        invite = gm.find("campaigns") + "invite/"
        [(name,)] = query(postgresql, "SELECT current_database()")
        query(postgresql, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        query(
            postgresql,
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()",
        )
        assert_it_is_named("read-only", gm, invite)
