"""Discord's side of it: its addresses, its markup, and what its answers mean."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto

import httpx
from django.conf import settings

from campaign.refusals import BadValue

LONGEST_MESSAGE = 2_000
SECONDS_TO_ANSWER = 10.0
_LONGEST_WAIT = timedelta(days=1)
_SUPPRESS_EMBEDS = 1 << 2
_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d\d?)?/webhooks/"
    r"(\d{17,20}/[\w-]{20,200}(?:\?thread_id=\d{17,20})?)",
    re.ASCII,
)
# A colon or a slash may be part of an emoji or a link.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]@#/]|:(?=\S)")
_LIST_MARK = re.compile(r"^([^\S\n]*\d*)([-+.])", re.MULTILINE)


class Verdict(Enum):
    POSTED = auto()
    REFUSED = auto()
    TOO_FAST = auto()
    UNREACHABLE = auto()
    GONE = auto()


@dataclass(frozen=True)
class Answer:
    """`trouble` is in our own words, since httpx's may quote the address. Nothing more is sent until after `wait`."""

    verdict: Verdict
    trouble: str = ""
    wait: timedelta = timedelta()


def webhook_in(address: str) -> str:
    """Only its end is kept, so nothing that is stored can choose the host."""
    if found := _ADDRESS.fullmatch(address):
        return found[1]
    raise BadValue("address", "That is not a Discord webhook's address. It starts https://discord.com/api/webhooks/.")


def as_text(words: str) -> str:
    return _LIST_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", words))


def length(message: str) -> int:
    """An emoji counts as two, which is the stricter way to count."""
    return len(message.encode("utf-16-le")) // 2


def cut_to_fit(message: str) -> str:
    if length(message) <= LONGEST_MESSAGE:
        return message
    ending = "… (the rest is in Musterbook)"
    kept = message.encode("utf-16-le")[: 2 * (LONGEST_MESSAGE - len(ending))].decode("utf-16-le", "ignore")
    return kept.rstrip("\\") + ending


def post(webhook: str, message: str) -> Answer:
    # Without `wait`, Discord says yes before it knows.
    address = httpx.URL(f"{settings.DISCORD_API}/webhooks/{webhook}").copy_add_param("wait", "true")
    body = {"content": message, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    try:
        response = httpx.post(address, json=body, timeout=SECONDS_TO_ANSWER, follow_redirects=False, trust_env=False)
    except httpx.HTTPError:
        return Answer(Verdict.UNREACHABLE, "Discord could not be reached, or did not answer in time.")
    status = response.status_code
    wait = _wait_after(response)
    if response.is_success:
        return Answer(Verdict.POSTED, wait=wait)
    if status in (httpx.codes.UNAUTHORIZED, httpx.codes.NOT_FOUND):
        return Answer(Verdict.GONE, "Discord does not know this webhook. It may have been deleted.")
    if status == httpx.codes.TOO_MANY_REQUESTS:
        return Answer(Verdict.TOO_FAST, "Discord asks for a pause between messages.", wait)
    if response.is_client_error:
        return Answer(Verdict.REFUSED, f"Discord refused a message, with status {status}.", wait)
    return Answer(Verdict.UNREACHABLE, f"Discord is not taking messages: it answers with status {status}.", wait)


def _wait_after(response: httpx.Response) -> timedelta:
    asked = [response.headers.get("Retry-After", "")]
    if response.headers.get("X-RateLimit-Remaining") == "0":
        asked.append(response.headers.get("X-RateLimit-Reset-After", ""))
    # What stands in front of Discord may answer with a page in place of JSON.
    with suppress(ValueError, KeyError, TypeError):
        asked.append(response.json()["retry_after"])
    waits = [timedelta()]
    for seconds in asked:
        with suppress(ValueError, TypeError, OverflowError):
            waits.append(timedelta(seconds=float(seconds)))
    return min(max(waits), _LONGEST_WAIT)
