import os
from datetime import date, timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from campaign.models import Receipt, User
from campaign.site.backups import automatic, files
from tests.program import eventually


@pytest.fixture
def names(transactional_db, tmp_path, monkeypatch):
    monkeypatch.setenv("MUSTERBOOK_DATA", str(tmp_path))
    User.objects.create_user("Ada")
    return lambda: sorted(each.stem for each in files.folder().iterdir())


def test_a_week_of_days_and_the_first_of_six_months_are_kept(names):
    for day in range(364):
        (files.folder() / f"daily-{date(2030, 1, 1) + timedelta(day)}.sqlite3").touch()
    (files.folder() / "daily-mine.sqlite3").touch()
    automatic.for_the_day(date(2030, 12, 31))
    days = [f"{month:02}-01" for month in range(7, 13)] + [f"12-{day}" for day in range(25, 32)]
    assert names() == [*(f"daily-2030-{day}" for day in days), "daily-mine"]


def test_an_emptied_site_is_not_backed_up(names):
    User.objects.all().delete()
    automatic.for_the_day(date(2030, 1, 1))
    assert names() == []


def test_an_upgrade_that_is_tried_again_and_again_crowds_out_no_other(names):
    earlier = [f"before-migration-{number}" for number in (1, 2, 3)]
    for age, name in enumerate(earlier):
        (file := files.folder() / f"{name}.sqlite3").touch()
        os.utime(file, (age, age))
    made = {automatic.before_migrating() for _ in range(4)}
    assert set(names()) == {*earlier[1:], *(each.stem for each in made if each)} and len(made) == 1


def test_a_running_site_tries_again_after_a_backup_fails(names, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(automatic, "LOOK_EVERY", timedelta(milliseconds=20))
    (in_the_way := tmp_path / "backups").touch()
    with automatic.daily():
        eventually(lambda: "was not made" in caplog.text)
        in_the_way.unlink()
        eventually(lambda: [name[:5] for name in names()] == ["daily"])


def test_a_running_site_forgets_receipts_after_a_week(names):
    for days in (6, 8):
        Receipt.objects.create(pk=uuid4(), at=timezone.now() - timedelta(days), led_to=f"/{days}/")
    with automatic.daily():
        eventually(names)
    assert [each.led_to for each in Receipt.objects.all()] == ["/6/"]
