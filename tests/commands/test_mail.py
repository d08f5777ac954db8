import re
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.commands.visitor import PUBLIC, database_in, query, through_the_proxy
from tests.program import eventually, free_port, serving
from tests.table import PASSWORD

FORGOTTEN = "/accounts/forgotten/"
ASKED = f"{FORGOTTEN}?asked=yes"


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def admit(self, server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == (b"gm@example.org", b"a/b"), handled=False)


@pytest.fixture
def inbox():
    inbox = Inbox()
    listener = Controller(inbox, "127.0.0.1", free_port(), authenticator=inbox.admit, auth_require_tls=False)
    listener.start()
    inbox.address = f"127.0.0.1:{listener.port}"
    yield inbox
    listener.stop()


def sending(site, inbox, password):
    return serving(site, MUSTERBOOK_URL=PUBLIC, MUSTERBOOK_SMTP=f"smtp://gm%40example.org:{password}@{inbox.address}")


def test_a_player_resets_their_own_password_by_a_link_to_the_public_address(site, inbox):
    with sending(site, inbox, "a%2Fb") as server:
        through_the_proxy(server).log_in("miri").submit("/accounts/", email="miri@example.org", password=PASSWORD)
        miri = through_the_proxy(server, Host="localhost:666", **{"X-Forwarded-Host": "other.example"})
        assert FORGOTTEN in miri.ask("/accounts/login/").text
        asked = ("nobody@example.org", " Miri@example.org", "miri@example.org")
        assert {miri.submit(FORGOTTEN, email=email).headers["Location"] for email in asked} == {ASKED}
        link = re.search(r"\S+/reset/\S+", eventually(lambda: inbox)[0].get_content())[0]
        assert link.startswith(f"{PUBLIC}/")
        miri.follow_reset_link(link, "quite another phrase")
        assert miri.try_to_log_in("miri", "quite another phrase") == 302
        assert "no longer works" in miri.ask(link).text
    assert [(each["From"], each["To"]) for each in inbox] == [("musterbook@muster.example.org", "miri@example.org")]


def test_a_mail_server_that_refuses_is_named_in_the_log(site, inbox):
    query(database_in(site), "UPDATE campaign_user SET email = 'miri@example.org' WHERE username = 'miri'")
    with sending(site, inbox, "mistyped") as server:
        assert through_the_proxy(server).submit(FORGOTTEN, email="miri@example.org").status == 302
        eventually(lambda: "Check MUSTERBOOK_SMTP" in server.log.read_text())
    assert not inbox and not re.search("/reset/|mistyped", server.log.read_text())
