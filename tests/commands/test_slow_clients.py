import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

from campaign.site.hosting.front import THREADS
from tests.commands.visitor import Visitor, database_in, query
from tests.program import serving
from tests.stalling import HALF_AN_UPLOAD, headers_of_a_post, stalled


@pytest.fixture(scope="module")
def folder(tmp_path_factory, demo_data):
    folder = tmp_path_factory.mktemp("slow")
    shutil.copytree(demo_data, folder / "data")
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with serving(folder) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def gm(server):
    return Visitor(server).log_in("gm")


def session_of(visitor):
    return f"sessionid={visitor.cookies['sessionid'].value}"


def reply_to(client):
    reply = HTTPResponse(client)
    reply.begin()
    return reply


@pytest.mark.parametrize("count", [40, 400])
@pytest.mark.parametrize("sent", [HALF_AN_UPLOAD, HALF_AN_UPLOAD[:40]], ids=["in the body", "in the headers"])
def test_the_site_answers_while_clients_stall(server, gm, count, sent):
    with stalled(server, count, sent) as clients:
        assert "The Road to Biret" in gm.ask("/").text
        # They were kept waiting, not turned away: one that carries on is answered.
        clients[0].sendall(HALF_AN_UPLOAD[len(sent) :] + b"m" * 989)
        assert reply_to(clients[0]).status == 403


def test_the_site_answers_while_large_uploads_stall(server, gm):
    with stalled(server, 40, headers_of_a_post("/", 10_000_000, session_of(gm)) + bytes(100_000)):
        assert gm.ask("/").status == 200


def test_half_a_form_is_never_taken_for_a_whole_one(server, folder):
    form = f"csrfmiddlewaretoken={'b' * 32}&username=miri&password=wrong".encode()
    for missing in (1, 0):
        with stalled(server, 1, headers_of_a_post("/accounts/login/", len(form) + missing) + form) as [client]:
            if missing:
                client.shutdown(socket.SHUT_WR)
            client.recv(1)
    tries = query(database_in(folder), "SELECT failures_since_start FROM axes_accessattempt")
    assert tries == [(1,)]


def test_too_much_is_refused_before_any_of_it_is_sent(server, gm):
    for length, cookies, status in [(100_000, "", 401), (30_000_000, session_of(gm), 413)]:
        with stalled(server, 1, headers_of_a_post("/accounts/login/", length, cookies)) as [client]:
            assert reply_to(client).status == status


def test_someone_logged_out_who_sends_a_large_form_is_told_so(server):
    with stalled(server, 1, headers_of_a_post("/", 15_000_000) + bytes(15_000_000)) as [client]:
        assert b"You are logged out" in reply_to(client).read()


def test_a_body_of_unstated_length_is_refused(server):
    with stalled(server, 1, b"POST / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n") as [client]:
        assert reply_to(client).status == 411


def test_a_large_form_arrives_whole(gm):
    invited = gm.submit(gm.find("campaigns") + "invite/", note="Kim", padding="x" * 3_000_000)
    assert invited.status == 302


@pytest.mark.parametrize(("path", "headers", "status"), [("/%C3%A9%FF/", {}, 404), ("/", {"Cookie": "a=é"}, 302)])
def test_odd_bytes_in_a_request_are_no_fault(server, path, headers, status):
    assert Visitor(server, headers).ask(path).status == status


def test_slow_readers_of_a_large_download_hold_neither_threads_nor_memory(server, gm, folder):
    def megabytes_in_use():
        sizes = subprocess.check_output(["ps", "-o", "rss=", "-p", ",".join(map(str, server.process_ids()))])
        return sum(map(int, sizes.split())) / 1000

    query(
        database_in(folder),
        "INSERT OR REPLACE INTO characters_portrait (character_id, version, picture, thumbnail) "
        "SELECT id, 'a', randomblob(2000000), x'00' FROM characters_character",
    )
    path = gm.find("campaigns") + "exchange/campaign.jsonl"
    size = len(gm.ask(path).body)
    assert size > 10_000_000
    request = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {session_of(gm)}\r\n\r\n".encode()
    with ExitStack() as readers:

        def begin_to_read():
            [client] = readers.enter_context(stalled(server, 1, request))
            return reply_to(client)

        # Each thread keeps some memory from the first export that it makes.
        replies = [begin_to_read() for _ in range(THREADS)]
        before = megabytes_in_use()
        replies += [begin_to_read() for _ in range(2 * THREADS)]
        assert gm.ask("/").status == 200
        assert megabytes_in_use() - before < THREADS * size / 10**6
        assert len(replies[0].read()) == size


def test_connections_to_postgresql_do_not_outnumber_the_threads(tmp_path, postgresql):
    with serving(tmp_path, DATABASE_URL=postgresql) as server, ThreadPoolExecutor(40) as visitors:
        assert set(visitors.map(lambda _: Visitor(server).ask("/health/").status, range(200))) == {200}
        [(connections,)] = query(postgresql, "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")
    # One is the test's, and one may be the day's housekeeping.
    assert connections <= THREADS + 2
