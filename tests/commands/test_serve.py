import os
import re
import signal

import pytest

from tests.commands.visitor import Visitor, database_in, query
from tests.program import eventually, free_port, living_processes, run, serving, succeed
from tests.reading import pdf_text

WAYS_TO_STOP = {
    "a service manager": lambda pid: os.kill(pid, signal.SIGTERM),
    "Ctrl+C": lambda pid: os.killpg(pid, signal.SIGINT),
    "kill -9": lambda pid: os.kill(pid, signal.SIGKILL),
}


def test_the_demo_is_served_with_its_files_and_prints(tmp_path):
    password = succeed(tmp_path, "demo").split()[-1]
    with serving(tmp_path) as server:
        ranil = Visitor(server)
        ranil.try_to_log_in("ranil", password)
        files = re.findall(r'"(/static/[^"]+)"', ranil.ask("/").text)
        assert {ranil.ask(path).status for path in files} == {200}
        assert "Lift 120 kg" in pdf_text(ranil.ask(ranil.find("characters") + "sheet.pdf").body)


@pytest.mark.parametrize("way", WAYS_TO_STOP)
def test_no_worker_or_renderer_outlives_the_server(site, way):
    with serving(site, workers=None) as server:
        ranil, before_printing = Visitor(server).log_in("ranil"), server.process_ids()
        assert ranil.ask(ranil.find("characters") + "sheet.pdf").status == 200
        started = server.process_ids()
        assert started > before_printing
        WAYS_TO_STOP[way](server.process.pid)
        assert server.process.wait(30) == (-signal.SIGKILL if way == "kill -9" else 0)
        eventually(lambda: started.isdisjoint(living_processes()))
    assert not re.search("Traceback|kill|leaked", server.log.read_text())


def test_the_demo_never_touches_accounts_that_exist(site):
    again = run(site, "demo", "--password", "second")
    assert again.returncode == 1 and "Nothing was changed" in again.stderr


def test_a_first_start_makes_a_private_key_and_a_second_on_its_port_is_refused(tmp_path):
    with serving(tmp_path) as server:
        assert server.first_run_link
        second = run(tmp_path, "serve", "--port", str(server.port))
    assert second.returncode == 1 and "Try another --port" in second.stderr
    assert (tmp_path / "data" / "secret-key").stat().st_mode & 0o777 == 0o600


def test_a_shared_site_prints_the_address_for_phones_and_puts_it_in_invitations(site):
    with serving(site, "--host", "0.0.0.0", MUSTERBOOK_HOSTS="den.local") as server:
        gm = Visitor(server).log_in("gm")
        page = gm.ask(gm.submit(gm.find("campaigns") + "invite/", note="Kim").headers["Location"]).text
        statuses = [Visitor(server, {"Host": host}).ask("/accounts/login/").status for host in ("den.local", "other")]
    assert f"open http://den.local:{server.port}/" in server.log.read_text()
    assert f"http://den.local:{server.port}/join/" in page and "Only this computer" not in page
    assert statuses == [200, 400]


def test_health_follows_the_database_under_any_name(site):
    with serving(site) as server:
        monitor = Visitor(server, {"Host": "monitor.internal"})
        assert monitor.ask("/health/").text == "ok\n"
        query(database_in(site), "ALTER TABLE campaign_user RENAME TO gone")
        assert monitor.ask("/health/").status == 503


def test_a_fault_at_a_tokens_address_is_logged_without_the_token(site):
    with serving(site, "--no-link") as server:
        gm = Visitor(server).log_in("gm")
        gm.submit(gm.find("campaigns") + "invite/", note="Kim")
        first_run = succeed(site, "owner").split()[-1]
        succeed(site, "owner", "--hand-to", "gm")
        reset = succeed(site, "owner").split()[-1]
        [(token,)] = query(database_in(site), "SELECT token FROM campaign_invitation")
        links = [first_run, reset, f"/join/{token}/"]
        for table in ("campaign_user", "campaign_invitation"):
            query(database_in(site), f"ALTER TABLE {table} RENAME TO gone_{table}")
        assert [Visitor(server).ask(link).status for link in links] == [500, 500, 500]
    log = server.log.read_text()
    assert "/join/[token]/" in log and "no such table" in log and "first-run/owner" not in log
    assert not any(link.split("/")[-2] in log for link in links)


def test_the_owner_gets_back_in_from_the_command_line(site):
    assert "No account is called nobody" in run(site, "owner", "--hand-to", "nobody").stderr
    for name in ("gm", "MIRI"):
        succeed(site, "owner", "--hand-to", name)
    with serving(site) as server:
        miri = Visitor(server)
        assert [miri.try_to_log_in("miri", "a guess") for _ in range(5)][-1] == 429
        told = succeed(site, "owner", "--port", str(server.port))
        assert "The owner is miri" in told and told.split()[-1].startswith(server.url)
        miri.follow_reset_link(told.split()[-1], "quite another phrase")
        assert miri.try_to_log_in("miri", "quite another phrase") == 302
        assert miri.ask("/accounts/all/").status == 200


def test_a_wrong_setting_stops_the_start_in_one_line(tmp_path):
    result = run(tmp_path, "serve", MUSTERBOOK_URL="muster.example.org")
    assert result.returncode == 1 and result.stderr.startswith("Set MUSTERBOOK_URL") and result.stderr.count("\n") == 1


def test_a_database_that_does_not_answer_stops_the_start_without_showing_its_password(tmp_path):
    url = f"postgresql://gm:swordfish@127.0.0.1:{free_port()}/musterbook"
    told = run(tmp_path, "serve", "--port", str(free_port()), DATABASE_URL=url).stderr
    assert "Check DATABASE_URL" in told and "Traceback" not in told and "swordfish" not in told


def test_a_short_key_stops_the_start(site):
    (site / "data" / "secret-key").write_text("short")
    assert "Delete it for a new one" in run(site, "serve").stderr
