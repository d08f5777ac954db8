"""Reads the environment variables that set a site up. No message quotes a value that may hold a password."""

import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import validate_email

ESCAPING = "In a name or password, write @ as %40, / as %2F, # as %23 and ? as %3F."


def is_this_computer(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def debug() -> bool:
    wanted = _value("MUSTERBOOK_DEBUG") == "1"
    if wanted and _value("MUSTERBOOK_URL"):
        raise ImproperlyConfigured("Unset MUSTERBOOK_DEBUG: with MUSTERBOOK_URL, it would show secrets to strangers.")
    return wanted


def site_url() -> str:
    """Spelled as a browser spells an origin, since the two are compared letter by letter."""
    if not _value("MUSTERBOOK_URL"):
        return ""
    advice = (
        "Set MUSTERBOOK_URL to the site's public HTTPS address, with no path, such as https://muster.example.org. "
        "To share the site on a home network instead, unset it and use serve --host 0.0.0.0."
    )
    parts = _server_address("MUSTERBOOK_URL", ("https",), advice)
    if parts.username or parts.password:
        raise ImproperlyConfigured(advice)
    return f"https://{in_a_url(_host(parts))}" + ("" if parts.port in (None, 443) else f":{parts.port}")


def shared_hosts() -> list[str]:
    hosts = _list("MUSTERBOOK_HOSTS")
    if wrong := [host for host in hosts if not re.fullmatch(r"[\w.-]+|\[[\da-fA-F:.]+\]", host)]:
        raise ImproperlyConfigured(
            f"MUSTERBOOK_HOSTS has {wrong[0]}. Give only names or addresses, with no port, such as den.local."
        )
    return hosts


def proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each) for each in _list("MUSTERBOOK_PROXIES") or ["127.0.0.1", "::1"]]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"Set MUSTERBOOK_PROXIES to addresses or networks, such as 10.0.0.5 or 172.16.0.0/12: {error}."
        ) from error


def postgresql() -> dict[str, Any] | None:
    if not (url := _value("DATABASE_URL")):
        return None
    advice = f"Set DATABASE_URL to postgresql://name:password@host/database, or unset it to use SQLite. {ESCAPING}"
    try:
        database = dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
    except ValueError:
        raise ImproperlyConfigured(advice) from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise ImproperlyConfigured(advice)
    return {**database, "OPTIONS": {"connect_timeout": 10, **(database.get("OPTIONS") or {})}}


def mail() -> dict[str, Any]:
    """Django's e-mail settings. With no host, the site sends nothing."""
    if not _value("MUSTERBOOK_SMTP"):
        return {"EMAIL_HOST": ""}
    if not site_url():
        raise ImproperlyConfigured("MUSTERBOOK_SMTP needs MUSTERBOOK_URL too, for the links in the messages.")
    advice = f"Set MUSTERBOOK_SMTP to smtp://name:password@host:587 or smtps://name:password@host:465. {ESCAPING}"
    parts = _server_address("MUSTERBOOK_SMTP", ("smtp", "smtps"), advice)
    sender = _value("MUSTERBOOK_MAIL_FROM") or f"musterbook@{urlsplit(site_url()).hostname}"
    try:
        validate_email(sender)
    except ValidationError as error:
        raise ImproperlyConfigured("Set MUSTERBOOK_MAIL_FROM to an address, such as gm@example.org.") from error
    tls_at_once = parts.scheme == "smtps"
    return {
        "EMAIL_HOST": _host(parts),
        "EMAIL_PORT": parts.port or (465 if tls_at_once else 587),
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_SSL": tls_at_once,
        "EMAIL_USE_TLS": not (tls_at_once or is_this_computer(_host(parts))),
        "EMAIL_TIMEOUT": 8,
        "DEFAULT_FROM_EMAIL": sender,
    }


def _value(name: str) -> str:
    return os.environ.get(name, "").strip()


def _list(name: str) -> list[str]:
    return _value(name).replace(",", " ").split()


def _host(parts: SplitResult) -> str:
    return (parts.hostname or "").encode("idna").decode()


def _server_address(name: str, schemes: tuple[str, ...], advice: str) -> SplitResult:
    try:
        parts = urlsplit(_value(name))
        names_a_server = re.fullmatch(r"[\w.:-]+", _host(parts)) and parts.port != 0
    except ValueError:
        raise ImproperlyConfigured(advice) from None
    if not names_a_server or parts.scheme not in schemes or parts.path.strip("/") or parts.query or parts.fragment:
        raise ImproperlyConfigured(advice)
    return parts
