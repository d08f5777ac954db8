import re
from datetime import datetime, timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.accounts import first_run, tokens
from campaign.models import User
from characters.models import Change
from tests.reading import form_data, parse, problems, text_of
from tests.table import HTMX, PASSWORD, url

NEW = "quite another phrase"


def log_in(name, password=PASSWORD, address="127.0.0.1"):
    return Client().post("/accounts/login/", {"username": name, "password": password}, REMOTE_ADDR=address, follow=True)


def is_in(response):
    return response.wsgi_request.user.is_authenticated


def sign_up(name):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


def test_the_first_run_link_makes_one_owner(db):
    link = first_run.link_path()
    home = Client().post(link, sign_up("Ada"), follow=True)
    assert "Start a campaign" in home.text and "Load the example campaign" in home.text
    assert Client().post(link, sign_up("Eve")).status_code == 404
    assert list(User.objects.values_list("username", "is_owner")) == [("Ada", True)]


def test_a_guessed_or_old_first_run_link_makes_nobody(db, monkeypatch):
    assert Client().post(reverse("first_run", args=["owner:a:b"]), sign_up("Eve")).status_code == 404
    monkeypatch.setattr(tokens, "FIRST_RUN_LASTS", timedelta(seconds=-1))
    assert Client().post(first_run.link_path(), sign_up("Eve")).status_code == 404
    assert not User.objects.exists()


def test_a_weak_password_is_refused_and_the_name_is_kept(db):
    page = Client().post(first_run.link_path(), {"username": "Ada", "password1": "123", "password2": "123"}).text
    assert "too short" in problems(page)["password2"]
    assert 'value="Ada"' in page


@pytest.mark.parametrize("typed", ["Pat", "pat", " PAT "])
def test_a_name_logs_in_however_a_phone_capitalises_it(table, typed):
    assert is_in(log_in(typed))


def test_five_failures_lock_only_that_name_at_that_address_and_only_for_a_while(table):
    for spelling in ("pat", "Pat", "PAT", "pAt", "paT"):
        log_in(spelling, "wrong")
    locked = log_in("Pat")
    assert (locked.status_code, is_in(locked)) == (429, False)
    assert "five minutes" in locked.text
    assert is_in(log_in("Olu")) and is_in(log_in("Pat", address="127.0.0.2"))
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=6))
    assert is_in(log_in("Pat"))


def test_a_name_that_grows_in_upper_case_is_only_a_failed_login(db):
    assert "do not match" in log_in("ΐ" * 120).text


def test_changing_a_password_needs_the_old_one(table):
    change = {"password": "wrong", "new_password1": NEW, "new_password2": NEW}
    assert "password" in problems(table.player.post(reverse("password_change"), change).text)
    table.player.post(reverse("password_change"), {**change, "password": PASSWORD})
    assert table.player.get("/").status_code == 200
    assert is_in(log_in("Pat", NEW)) and not is_in(log_in("Pat"))


def test_a_reset_link_works_once_and_its_holder_is_told(table):
    page = table.outsider.post(reverse("reset_link", args=[table.player.user.pk])).text
    link = parse(page).find(".//*[@id='link']").get("value")
    visitor = Client()
    visitor.post(visitor.get(link).url, {"new_password1": NEW, "new_password2": NEW})
    assert "no longer works" in Client().get(link, follow=True).text
    assert table.player.get("/").status_code == 302
    for _ in range(2):
        assert "A reset link was used" in log_in("Pat", NEW).text


def test_a_deleted_account_leaves_its_characters_and_a_readable_history(table):
    Change.log(Change.of(table.ranil, table.player.user, "Took a vow"))
    table.player.post(reverse("delete_account"), {"password": PASSWORD})
    assert not User.objects.filter(username="Pat").exists()
    assert re.search("Took a vow Pat", text_of(table.gm.read(url("changes", table.ranil))))


def test_the_only_gm_and_the_owner_cannot_delete_their_accounts(table):
    assert "only GM of Biret" in table.gm.post(reverse("delete_account"), {"password": PASSWORD}).text
    assert "needs its owner" in table.outsider.post(reverse("delete_account"), {"password": PASSWORD}).text
    assert User.objects.count() == 4


def test_an_expired_login_gives_htmx_a_sentence_and_no_login_page(table):
    response = Client().post(url("recompute", table.ranil), headers=HTMX)
    assert (response.status_code, response.text) == (401, "You are logged out. Log in again in another tab.")


@pytest.mark.parametrize("path", ["/accounts/login/", "/nowhere/", "/admin/login/"])
def test_the_policy_is_strict_from_the_first_page(db, path):
    response = Client().get(path)
    policy = response["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy
    assert "HX-Request" in response["Vary"] and "no-store" in response["Cache-Control"]


def test_a_huge_request_is_refused_before_it_is_read(db):
    response = Client().post("/accounts/login/", CONTENT_LENGTH=str(10**10))
    assert response.status_code == 413 and "too much to send" in response.text


def test_a_reset_link_expires_after_two_days(table, monkeypatch):
    link = tokens.reset_path(table.player.user)
    monkeypatch.setattr(default_token_generator, "_now", lambda: datetime.now() + timedelta(days=2, minutes=1))
    assert "no longer works" in Client().get(link, follow=True).text


def test_an_email_is_asked_for_only_if_the_site_sends_mail_and_changes_only_with_the_password(table, settings):
    assert 'name="email"' not in table.player.read(reverse("account"))
    settings.EMAIL_HOST = "localhost"
    for password, kept in (("wrong", ""), (PASSWORD, "pat@example.org")):
        held = form_data(table.player.read(reverse("account")), "email")
        table.player.post(reverse("account"), {**held, "email": "pat@example.org", "password": password})
        assert User.objects.get(username="Pat").email == kept
