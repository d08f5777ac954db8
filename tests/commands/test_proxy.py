import re

from tests.commands.visitor import PUBLIC, Visitor, through_the_proxy
from tests.program import serving, succeed
from tests.table import PASSWORD


def lock_out(name, visitors):
    assert [visitor.try_to_log_in(name, "a guess") for visitor in visitors] == [200, 200, 200, 200, 429]


def test_the_deployment_checks_are_clean_with_the_one_setting(tmp_path):
    told = succeed(tmp_path, "check", "--deploy", "--fail-level", "WARNING", MUSTERBOOK_URL=PUBLIC)
    assert "no issues (0 silenced)" in told


def test_an_invitation_works_behind_the_proxy_after_a_chat_app_has_previewed_it(site):
    with serving(site, MUSTERBOOK_URL=PUBLIC) as server:
        assert server.first_run_link.startswith(PUBLIC)
        # Unless told otherwise, nginx sends the address that it forwards to as the host.
        gm = through_the_proxy(server, Host=f"127.0.0.1:{server.port}").log_in("gm")
        page = gm.ask(gm.submit(gm.find("campaigns") + "invite/", note="Kim").headers["Location"])
        link = re.search(rf"{PUBLIC}/join/[\w-]+/", page.text)[0]
        assert through_the_proxy(server, "198.51.100.1").ask(link).status == 200
        kim = through_the_proxy(server, "198.51.100.2")
        kim.submit(link, username="Kim", password1=PASSWORD, password2=PASSWORD)
        assert "The Road to Biret" in kim.ask("/").text
    assert kim.cookies["sessionid"]["secure"] and kim.cookies["csrftoken"]["secure"]
    assert f"max-age={180 * 86400}" in page.headers["Strict-Transport-Security"]


def test_what_does_not_come_through_the_proxy_as_https_is_turned_away(site):
    with serving(site, MUSTERBOOK_URL=PUBLIC) as server:
        plain = through_the_proxy(server, **{"X-Forwarded-Proto": "http"}).ask("/accounts/login/")
        assert (plain.status, plain.headers["Location"]) == (301, f"{PUBLIC}/accounts/login/")
        assert "X-Forwarded-Proto" in Visitor(server).ask("/").text
        impostor = Visitor(server, through_the_proxy(server).headers, address="127.0.0.2").ask("/")
        assert impostor.status == 400 and "127.0.0.2, to MUSTERBOOK_PROXIES" in impostor.text
        assert through_the_proxy(server, Host="other.example").ask("/accounts/login/").status == 400
        assert through_the_proxy(server, Origin="https://other.example").try_to_log_in("gm") == 403


def test_failed_logins_count_against_the_address_that_the_proxy_saw(site):
    with serving(site, MUSTERBOOK_URL=PUBLIC) as server:
        lock_out("gm", [through_the_proxy(server, f"10.0.0.{claimed}, 203.0.113.7") for claimed in range(5)])
        through_the_proxy(server, "203.0.113.8").log_in("gm")
        through_the_proxy(server, "203.0.113.7").log_in("ranil")


def test_a_header_with_underscores_cannot_pass_for_the_proxys(site):
    with serving(site, MUSTERBOOK_URL=PUBLIC) as server:
        lock_out("gm", [through_the_proxy(server, X_Forwarded_For=f"10.0.0.{claimed}") for claimed in range(5)])
        assert Visitor(server, {"X_Forwarded_Proto": "https"}).ask("/accounts/login/").status == 400


def test_without_the_setting_no_forwarded_header_is_believed(site):
    with serving(site) as server:
        forged = [{"X-Forwarded-For": f"10.0.0.{claimed}", "X-Forwarded-Proto": "https"} for claimed in range(5)]
        lock_out("gm", [Visitor(server, headers) for headers in forged])
