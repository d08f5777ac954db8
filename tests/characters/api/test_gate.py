"""Tokens, repeats and the rate."""

import logging
import re

from django.contrib.auth.tokens import default_token_generator
from django.test import RequestFactory
from django.urls import reverse

from campaign.access import Caller
from campaign.accounts.operations import reset_password
from campaign.accounts.passwords import NewPassword
from campaign.models import ApiToken, Receipt, Role
from campaign.site.hosting.logs import WithoutTokens
from characters.api import gate, rate
from rules import limits
from tests.characters.api.bot import Bot, refusal
from tests.stored import cells
from tests.table import Table, at_once


def test_a_token_is_shown_once_and_stored_nowhere(table):
    typed = {"name": "Overlay", "campaign": table.campaign.pk, "only_reads": "on", "request_id": "one"}
    [secret] = re.findall(r"mb_\w+", table.gm.post(reverse("make_token"), typed).text)
    again = table.gm.post(reverse("make_token"), typed, follow=True).text
    account = table.gm.read(reverse("account"))
    token = ApiToken.objects.get()
    assert token.only_reads and "Overlay" in account
    assert secret not in f"{again}{account}{cells()}{list(Receipt.objects.values())}{dict(table.gm.session)}"
    assert token.digest.encode() not in table.gm.get(table.url("export_campaign")).getvalue()
    sent = {"Authorization": f"Bearer {secret}"}
    table.player.post(reverse("revoke_token", args=[token.pk]))
    assert table.other.get("/api/v1/campaign", headers=sent).status_code == 200
    table.gm.post(reverse("revoke_token", args=[token.pk]))
    assert table.other.get("/api/v1/campaign", headers=sent).status_code == 401


def test_a_token_is_kept_out_of_the_log(table):
    secret = Bot(table.gm).token
    request = RequestFactory().get("/api/v1/feed", headers={"Authorization": f"Bearer {secret}"})
    assert WithoutTokens().format(logging.makeLogRecord({"msg": f"Bad {secret}", "request": request})) == "Bad [token]"


def test_a_token_follows_the_role_and_ends_with_the_membership_or_the_password(table):
    player, other = Bot(table.player), Bot(table.other)
    table.set(table.player.member, role=Role.GM)
    player.do("clock", {"hours": 1})
    table.player.member.delete()
    assert (player.ask("campaign").status_code, other.ask("campaign").status_code) == (401, 200)
    user = table.other.user
    user.refresh_from_db()
    reset_password(Caller(None), user.pk, default_token_generator.make_token(user), NewPassword("a hash"))
    assert other.ask("campaign").status_code == 401


def test_a_key_counts_once_for_one_token_and_one_request(table):
    gm, address, key = Bot(table.gm), f"characters/{table.ranil.pk}/rolls", "Roll no. 1, café"
    assert gm.send(address, {"name": "Juggling"}, key).status_code == 422
    first, again = (gm.send(address, {"formula": "9d100"}, key) for _ in range(2))
    assert (again.status_code, again.content) == (200, first.content) and table.campaign.rolls.count() == 1
    for other in (gm.send(address, {"formula": "1d4"}, key), gm.send("clock", {"days": 1}, key)):
        assert refusal(other) == (422, "This Idempotency-Key has been used for another request.")
    assert Bot(table.gm).send(address, {"formula": "9d100"}, key).json()["id"] != first.json()["id"]


def test_a_key_whose_reply_was_never_kept_still_counts_once(table, monkeypatch):
    gm = Bot(table.gm)
    gm.send("clock", {"days": 1}, "night")
    Receipt.objects.update(reply="")
    monkeypatch.setattr(gate.time, "sleep", lambda seconds: None)
    assert gm.send("clock", {"days": 1}, "night").status_code == 200 and table.campaign.steps.count() == 1


def test_repeats_that_arrive_together_get_one_reply(transactional_db):
    table = Table("energion")
    bots = [Bot(table.gm) for _ in range(4)]
    for each in bots:
        each.defaults = bots[0].defaults
        each.headers = bots[0].headers
    replies = at_once(*(lambda bot=bot: bot.send("clock", {"days": 1}, "night") for bot in bots))
    assert len({each.content for each in replies}) == 1 and replies[0].json()["clock"] == 86_400
    assert table.campaign.steps.count() == 1


def test_a_token_that_asks_too_fast_is_told_how_long_to_wait(table, monkeypatch, django_assert_num_queries):
    now = [1000.0]
    monkeypatch.setattr(rate.time, "time", lambda: now[0])
    hasty, calm = Bot(table.gm), Bot(table.gm)
    token_id = ApiToken.objects.get(digest=ApiToken.digest_of(hasty.token)).pk
    waits = at_once(*[lambda: [rate.seconds_to_wait(token_id) for _ in range(300)]] * 4)
    assert abs(sum(each.count(0) for each in waits) - limits.API_BURST) <= 1
    refused = hasty.ask("campaign")
    assert (refused.status_code, refused["Retry-After"]) == (429, "1") and "10 a second" in refused.json()["detail"]
    with django_assert_num_queries(1):
        calm.read("campaign")
    now[0] += 1
    hasty.read("campaign")
