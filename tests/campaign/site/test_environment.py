import logging
from uuid import uuid4

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaign.models.members import new_token
from campaign.site.hosting import environment
from campaign.site.hosting.logs import WithoutTokens

READERS = {
    "MUSTERBOOK_URL": environment.site_url,
    "MUSTERBOOK_DEBUG": environment.debug,
    "MUSTERBOOK_HOSTS": environment.shared_hosts,
    "MUSTERBOOK_PROXIES": environment.proxies,
    "MUSTERBOOK_SMTP": environment.mail,
    "MUSTERBOOK_MAIL_FROM": environment.mail,
    "DATABASE_URL": environment.postgresql,
}


@pytest.fixture
def read(monkeypatch):
    monkeypatch.setenv("MUSTERBOOK_URL", "https://muster.example.org")
    monkeypatch.setenv("MUSTERBOOK_SMTP", "smtp://mail.example.org")

    def read(name, value):
        monkeypatch.setenv(name, value)
        return READERS[name]()

    return read


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Muster.Example.org:443/ ", "https://muster.example.org"),
        ("https://example.org:8443", "https://example.org:8443"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("https://[::1]:8443/", "https://[::1]:8443"),
    ],
)
def test_the_public_address_is_spelled_as_a_browser_spells_it(read, typed, origin):
    assert read("MUSTERBOOK_URL", typed) == origin


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(
            ("MUSTERBOOK_URL", f"https://{rest}")
            for rest in ("", "a.org/mb", "a.org:x", "*.org", "a b", "g:swordfish@a")
        ),
        ("MUSTERBOOK_URL", "http://example.org"),
        ("MUSTERBOOK_DEBUG", "1"),
        ("MUSTERBOOK_HOSTS", "den.local:8000"),
        ("MUSTERBOOK_HOSTS", "*"),
        ("MUSTERBOOK_PROXIES", "caddy"),
        ("MUSTERBOOK_SMTP", "mail.example.org"),
        ("MUSTERBOOK_SMTP", "smtp://gm:swordfish/1@mail.example.org"),
        ("MUSTERBOOK_MAIL_FROM", "gm"),
        ("DATABASE_URL", "mysql://gm:swordfish@db/musterbook"),
        ("DATABASE_URL", "postgresql://gm:swordfish/1@db/musterbook"),
        ("DATABASE_URL", "postgresql://gm:swordfish@db"),
        ("DATABASE_URL", "musterbook"),
    ],
)
def test_a_wrong_value_is_refused_by_name_and_no_password_is_quoted(read, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read(name, value)
    assert "swordfish" not in str(refusal.value)


def test_mail_needs_the_public_address(read):
    read("MUSTERBOOK_URL", "")
    with pytest.raises(ImproperlyConfigured, match="needs MUSTERBOOK_URL"):
        environment.mail()


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://mail.example.org", (587, True, False)),
        ("smtps://mail.example.org", (465, False, True)),
        ("smtp://localhost:25", (25, False, False)),
    ],
)
def test_mail_is_encrypted_unless_it_stays_on_this_computer(read, url, expected):
    mail = read("MUSTERBOOK_SMTP", url)
    assert (mail["EMAIL_PORT"], mail["EMAIL_USE_TLS"], mail["EMAIL_USE_SSL"]) == expected


def test_a_log_keeps_ids_but_no_token_that_an_exception_quotes(rf):
    token, login, character = new_token(), new_token(), uuid4()
    request = rf.get(f"/characters/{character}/?next=/join/{token}/", headers={"Cookie": f"sessionid={login}"})
    fault = (KeyError, KeyError(f"{token} {login}"), None)
    record = logging.makeLogRecord({"msg": request.path, "request": request, "exc_info": fault})
    assert WithoutTokens().format(record) == f"/characters/{character}/\nKeyError: '[token] [token]'"
