"""Against real mail servers on loopback."""

import socket
import ssl
import subprocess
from contextlib import contextmanager

import pytest
from aiosmtpd.controller import Controller
from django.test import Client
from django.urls import reverse

from campaign.models import User
from campaign.site.hosting import environment
from campaign.site.jobs import runner
from tests.commands.test_mail import Inbox
from tests.jobs import fall_silent, finish_jobs
from tests.program import free_port
from tests.reading import text_of
from tests.table import Person

PAT = "pat@example.org"
NOBODY = "nobody@example.org"
ON_ITS_WAY = "a link is on its way"
CANNOT = "cannot send e-mail just now"
OWNER_IS_TOLD = "the e-mail could not be sent"


@pytest.fixture
def owner(db):
    User.objects.create_user("Pat", email=PAT)
    return Person("Omar", is_owner=True)


@pytest.fixture
def mail_by(settings, monkeypatch):
    """Sets the site up as for a mail server elsewhere, to which it must use TLS, and then points it at loopback."""

    def set_up(scheme, port):
        monkeypatch.setenv("MUSTERBOOK_URL", "https://muster.example.org")
        monkeypatch.setenv("MUSTERBOOK_SMTP", f"{scheme}://gm%40example.org:a%2Fb@mail.example.org:{port}")
        for name, value in (environment.mail() | {"EMAIL_HOST": "127.0.0.1"}).items():
            setattr(settings, name, value)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"

    return set_up


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out certificate.pem -subj /CN=mail"
    command += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"


@pytest.fixture
def trusted(certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    return certificate


@contextmanager
def mail_server(scheme, certificate, inbox):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, certificate.with_name("key.pem"))
    how = {
        "smtp": {"tls_context": tls, "require_starttls": True},
        "smtps": {"ssl_context": tls, "auth_require_tls": False},
    }
    server = Controller(inbox, "127.0.0.1", free_port(), authenticator=inbox.admit, **how[scheme])
    server.start()
    try:
        yield server.port
    finally:
        server.stop()


def ask(email):
    """What the asker reads once the mail server has had its say."""
    address = Client().post(reverse("password_reset"), {"email": email}).url
    finish_jobs()
    return text_of(Client().get(address).text)


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_a_link_is_sent_over_tls(owner, mail_by, trusted, scheme):
    with mail_server(scheme, trusted, inbox := Inbox()) as port:
        mail_by(scheme, port)
        assert ON_ITS_WAY in ask(PAT) == ask(NOBODY)
    assert [(each["To"], "/reset/" in each.get_content()) for each in inbox] == [(PAT, True)]
    assert OWNER_IS_TOLD not in owner.read("/")


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_nothing_goes_to_a_server_whose_certificate_is_not_trusted(owner, mail_by, certificate, scheme):
    with mail_server(scheme, certificate, inbox := Inbox()) as port:
        mail_by(scheme, port)
        assert CANNOT in ask(PAT)
    assert not inbox and "certificate verify failed" in owner.read(reverse("accounts"))


def test_while_the_server_is_down_every_asker_reads_the_same_and_the_owner_learns_who_waits(owner, mail_by, trusted):
    mail_by("smtp", free_port())
    for_nobody = ask(NOBODY)
    assert CANNOT in for_nobody and ask(PAT) == for_nobody
    assert OWNER_IS_TOLD in owner.read("/") and OWNER_IS_TOLD not in Person("Olu").read("/")
    assert "The reset link for Pat could not be sent" in text_of(owner.read(reverse("accounts")))
    with mail_server("smtp", trusted, inbox := Inbox()) as port:
        mail_by("smtp", port)
        assert ON_ITS_WAY in ask(PAT)
    assert len(inbox) == 1 and OWNER_IS_TOLD not in owner.read("/")


def test_only_the_owner_learns_that_one_address_was_refused(owner, mail_by, trusted):
    class Refusing(Inbox):
        async def handle_RCPT(self, *arguments):
            return "550 No such mailbox"

    with mail_server("smtp", trusted, Refusing()) as port:
        mail_by("smtp", port)
        assert ask(PAT) == ask(NOBODY)
    assert "No such mailbox" in owner.read(reverse("accounts"))


@pytest.mark.parametrize(("address_by_then", "sent_to"), [(PAT, [PAT]), ("new@example.org", [])])
def test_a_link_that_a_killed_site_left_unsent_goes_out_unless_the_address_has_changed(
    owner, mail_by, trusted, address_by_then, sent_to
):
    with mail_server("smtp", trusted, inbox := Inbox()) as port:
        mail_by("smtp", port)
        Client().post(reverse("password_reset"), {"email": PAT})
        assert runner.take_next() and runner.take_next()
        fall_silent()
        User.objects.filter(username="Pat").update(email=address_by_then)
        finish_jobs()
    assert [each["To"] for each in inbox] == sent_to


def test_a_server_that_hangs_holds_up_no_page_and_is_given_up_on(owner, mail_by, settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        mail_by("smtp", silent.getsockname()[1])
        settings.EMAIL_TIMEOUT = 0.1
        # Had the reply waited for the server, the check would be over by now.
        page = Client().post(reverse("password_reset"), {"email": PAT}, follow=True).text
        assert "Waiting for the mail server" in page
        finish_jobs()
    assert CANNOT in Client().get(reverse("password_reset"), {"asked": "yes"}).text
    assert "timed out" in owner.read(reverse("accounts"))
