"""One rule for when two names are the same, whichever database the site is on."""

import pytest
from django.core.management import call_command
from django.db import IntegrityError
from django.test import Client
from django.urls import reverse

from campaign.models import User
from campaign.models.name_keys import name_key, told_apart
from characters.models import Species
from tests.campaign.accounts.test_accounts import is_in, log_in, sign_up
from tests.characters.exchange.games import export_campaign, import_campaign
from tests.reading import problems
from tests.table import PASSWORD

PAIRS = [("Émile", "émile"), ("Straße", "STRASSE"), ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"), ("Zoë", "ZOE\u0308")]


@pytest.mark.parametrize(("name", "respelled"), PAIRS)
def test_a_name_in_another_case_logs_in_and_cannot_sign_up(scene, name, respelled):
    User.objects.create_user(name, PASSWORD)
    assert log_in(respelled).wsgi_request.user.username == name
    page = Client().post(reverse("join", args=[scene.invitation.token]), sign_up(respelled)).text
    assert "has that name" in problems(page)["username"]
    with pytest.raises(IntegrityError):
        User.objects.create_user(respelled)


def test_an_accent_makes_another_name():
    assert name_key("Émile") != name_key("Emile")


def test_failed_logins_count_together_in_any_case_and_the_owners_link_forgets_them(db):
    User.objects.create_user("Émile", PASSWORD)
    call_command("owner", hand_to="éMILE")
    for spelling in ("émile", "Émile", "ÉMILE", "éMILE", "émilE"):
        log_in(spelling, "wrong")
    assert log_in("Émile").status_code == 429
    call_command("owner")
    assert is_in(log_in("émile"))


def test_one_namesake_logging_in_does_not_lift_the_others_lockout(db):
    User.objects.create_user("Émile", PASSWORD)
    User.objects.create_user("émile", PASSWORD, namesake=1)
    for _ in range(5):
        log_in("Émile", "wrong")
    assert is_in(log_in("émile")) and log_in("Émile").status_code == 429


def test_a_species_name_is_taken_in_any_case_however_it_was_saved(table):
    [species] = Species.objects.bulk_create([Species(campaign=table.campaign, name="Élan")])
    assert Species(campaign=table.campaign, name="éLAN").name_is_taken and not species.name_is_taken
    species.name = "Ørn"
    species.save(update_fields=["name"])
    assert not Species(campaign=table.campaign, name="élan").name_is_taken
    with pytest.raises(IntegrityError):
        Species.objects.create(campaign=table.campaign, name="ørn")


def test_a_name_is_told_apart_by_the_first_free_number_and_still_fits():
    assert told_apart("Élan", {"élan", "élan (2)"}) == "Élan (3)"
    assert told_apart("x" * 120, {"x" * 120}) == "x" * 116 + " (2)"


def test_a_campaign_file_of_the_first_release_opens_with_both_of_a_pair_of_species(table):
    # `update` leaves the keys as they were, so the pair gets in as it once did.
    for name, species in zip(("Élan", "élan"), table.campaign.species.all(), strict=False):
        Species.objects.filter(pk=species.pk).update(name=name)
    import_campaign(table.outsider, export_campaign(table.gm, table.campaign))
    copied = Species.objects.exclude(campaign=table.campaign)
    assert copied.filter(name_key__in=["élan", "élan (2)"]).count() == 2
