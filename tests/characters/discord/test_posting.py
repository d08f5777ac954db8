"""The webhook's address, and each way in which Discord may answer."""

import logging
import time
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.models import DiscordChannel, Job, Receipt
from campaign.refusals import BadValue
from campaign.site.jobs import runner
from characters.discord import jobs, operations, webhooks
from characters.encounters.trials.operations import start_trial
from characters.journal.operations import write_note
from rules.actions import Hit
from tests.discord import ADDRESS, HANG, TOKEN, WEBHOOK, connect, wait
from tests.jobs import after_its_job
from tests.reading import form_data


def note(table, text):
    write_note(table.as_gm, text, "everyone")


def last_words(discord):
    return [message.split()[-1] for message in discord.messages]


def save(table, **typed):
    page = table.url("discord")
    return table.gm.post(page, form_data(table.gm.read(page), "address") | typed, follow=True).text


def test_a_gm_connects_tests_and_disconnects(table, discord):
    assert "Paste the address" in save(table)
    refused = save(table, address=ADDRESS.replace("https", "http"))
    assert "not a Discord webhook" in refused and TOKEN not in refused
    page = save(table, address=f" {ADDRESS}?thread_id=876543210987654321 ", rolls=[])
    assert "Webhook 123456789012345678" in page and TOKEN not in page
    assert "rolls" not in form_data(page, "address") and "turns" in form_data(page, "address")
    assert "is in the channel" in after_its_job(table.gm, table.gm.post(table.url("test_discord"))).text
    assert discord.messages == ["Musterbook will post the news of **Biret** here."]
    assert discord.asked == [f"/api/v10/webhooks/{WEBHOOK}?thread_id=876543210987654321&wait=true"]
    discord.next_answers = [(400, {}, {"message": "Forum channels need a thread_name or thread_id", "code": 220001})]
    page = after_its_job(table.gm, table.gm.post(table.url("test_discord"))).text
    assert "refused a message" in page and "is in the channel" not in page
    note(table, "one")
    table.gm.post(table.url("disconnect_discord"))
    note(table, "two")
    wait()
    assert len(discord.asked) == 2 and not DiscordChannel.objects.exists()


@pytest.mark.parametrize(
    "address",
    [
        ADDRESS.replace("discord.com", "discord.com.example"),
        ADDRESS.replace("discord.com", "discord.com@site.example"),
        ADDRESS.replace("discord.com", "notdiscord.com"),
        ADDRESS.replace("discord.com", "discord.com:8443"),
        ADDRESS.replace("1234", "١٢٣٤"),
        f"{ADDRESS}/../../users",
        f"{ADDRESS}\n",
        f"https://site.example/?{ADDRESS}",
    ],
)
def test_only_discords_own_addresses_are_taken(address):
    with pytest.raises(BadValue):
        webhooks.webhook_in(address)


@pytest.mark.parametrize("start", ["discordapp.com/api", "canary.discord.com/api", "discord.com/api/v10"])
def test_each_of_discords_own_addresses_is_taken(start):
    assert webhooks.webhook_in(f"https://{start}/webhooks/{WEBHOOK}") == WEBHOOK


def test_without_a_stand_in_a_test_has_no_host_to_ask(settings):
    assert settings.DISCORD_API == ""
    assert webhooks.post(WEBHOOK, "Hello").verdict is webhooks.Verdict.UNREACHABLE


def test_a_hit_costs_no_query_without_discord_and_asks_nothing_of_it_with(table, discord):
    def queries_about_posting():
        with CaptureQueriesContext(connection) as queries:
            table.record(table.miri, Hit(1))
        return sum("campaign_job" in each["sql"] or "discordchannel" in each["sql"] for each in queries)

    assert queries_about_posting() == 0
    connect(table)
    assert [queries_about_posting(), queries_about_posting()] == [2, 1]
    assert Job.objects.count() == 1 and not discord.asked


@pytest.mark.parametrize(
    "answer",
    [
        (429, {}, {"message": "You are being rate limited.", "retry_after": 64.57, "global": False}),
        (429, {"Retry-After": "65"}, "<html>Slow down</html>"),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "64.57"}, {"id": "1"}),
    ],
)
def test_nothing_is_sent_until_a_rate_limit_is_over_and_nothing_is_lost(table, discord, answer):
    connect(table)
    discord.next_answers = [answer]
    note(table, "one")
    wait()
    note(table, "two")
    wait(30)
    assert len(discord.asked) == 1
    wait(35)
    assert " ".join(discord.messages).replace("**Gwen** wrote:", "").split() == ["one", "two"]


@pytest.mark.parametrize("trouble", ["hang", "redirect", "error"])
def test_trouble_is_told_without_the_address_and_the_post_is_tried_again(table, discord, monkeypatch, caplog, trouble):
    caplog.set_level(logging.DEBUG)
    answers = {"hang": HANG, "redirect": (307, {"Location": f"{discord.api}/moved"}, ""), "error": (500, {}, ADDRESS)}
    discord.next_answers = [answers[trouble]]
    connect(table)
    note(table, "one")
    with monkeypatch.context() as patch:
        patch.setattr(webhooks, "SECONDS_TO_ANSWER", 0.3 if trouble == "hang" else 10)
        wait()
    page = table.gm.read(table.url("discord"))
    told = "did not answer in time" if trouble == "hang" else "is not taking messages"
    assert told in page and not discord.messages
    wait(300)
    assert last_words(discord) == ["one"] and len(discord.asked) == 2
    assert told not in table.gm.read(table.url("discord"))
    assert TOKEN not in f"{page}{caplog.text}{list(Job.objects.values())}{list(Receipt.objects.values())}"


def test_tries_grow_rarer_as_an_outage_goes_on(table, discord):
    discord.next_answers = [(503, {}, "")] * 2
    connect(table)
    DiscordChannel.objects.update(failing_since=timezone.now() - timedelta(hours=1))
    note(table, "one")
    wait()
    note(table, "two")
    wait(200)
    assert len(discord.asked) == 1
    wait(100)
    assert len(discord.asked) == 2


def test_a_message_that_discord_refuses_holds_up_no_other(table, discord):
    discord.next_answers = [(400, {}, {"message": "Message was blocked by automatic moderation", "code": 200000})]
    connect(table)
    note(table, "one")
    wait()
    assert "refused a message" in table.gm.read(table.url("discord"))
    note(table, "two")
    wait()
    assert discord.messages == ["**Gwen** wrote:\ntwo"]


def test_a_deleted_webhook_stops_the_posts_and_tells_the_gm(table, discord):
    operations.set_up(table.as_gm, ADDRESS.replace("1234", "9999"), {})
    for text in ("one", "two"):
        note(table, text)
        wait(300)
    assert len(discord.asked) == 1 and not Job.objects.unfinished().exists()
    assert "Posts to Discord have stopped" in table.gm.read(table.url("roster"))
    assert "Discord" not in table.player.read(table.url("roster"))
    save(table, address=ADDRESS)
    note(table, "three")
    wait()
    assert discord.messages == ["**Gwen** wrote:\nthree"]
    assert "have stopped" not in table.gm.read(table.url("roster"))


@pytest.mark.django_db(transaction=True)
def test_play_and_other_jobs_go_on_while_discord_hangs(table, discord, monkeypatch):
    def until(is_so):
        deadline = time.monotonic() + 120
        while not is_so():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    monkeypatch.setattr(webhooks, "SECONDS_TO_ANSWER", 300)
    monkeypatch.setattr(jobs, "GATHER_FOR", timedelta())
    monkeypatch.setattr(runner, "THREADS_FOR_A_KIND", 1)
    monkeypatch.setattr("characters.encounters.trials.jobs.USUAL_RUNS", 2)
    plan = table.campaign.encounters.create(name="Ford")
    for side, character in (("party", table.ranil), ("foes", table.ambusher)):
        character.items.create(name="Club", chance="50", damage="9")
        plan.combatants.create(character=character, side=side)
    discord.next_answers = [HANG]
    connect(table)
    with runner.running():
        note(table, "one")
        until(discord.is_hanging.is_set)
        note(table, "two")
        trial = start_trial(table.as_gm, plan.pk)
        until(Job.objects.filter(pk=trial.pk, failure="", finished_at__isnull=False).exists)
        assert len(discord.asked) == 1
        discord.wake.set()
        until(lambda: discord.messages and not Job.objects.unfinished().exists())
    assert discord.messages == ["**Gwen** wrote:\none\n**Gwen** wrote:\ntwo"]
