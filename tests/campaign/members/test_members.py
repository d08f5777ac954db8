from functools import partial

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.members import operations
from campaign.models import Invitation, Role, User
from campaign.refusals import BadValue
from tests.reading import form_data, parse, problems
from tests.table import PASSWORD, Table, at_once, gm_of, url

NEWCOMER = {"username": "Nia", "password1": PASSWORD, "password2": PASSWORD}


def invite(table, by=None, **fields):
    data = {"role": "player", "hours": 24, **fields}
    page = (by or table.gm).post(table.url("invite"), data, follow=True, HTTP_HOST="localhost:8000").text
    return parse(page).find(".//*[@id='link']").get("value"), page


def roles(table):
    return dict(table.campaign.members.values_list("user__username", "role"))


def test_a_newcomer_signs_up_and_gets_the_promised_character(table):
    link, _ = invite(table, character=table.ambusher.pk)
    assert "Ambusher" not in Client().get(link).text
    assert "Dragon-Serpent Ambusher" in Client().post(link, NEWCOMER, follow=True).text
    table.ambusher.refresh_from_db()
    assert (str(table.ambusher.player), table.ambusher.is_npc) == ("Nia", False)


def test_a_preview_never_uses_up_an_invitation_and_joining_does(table):
    link, _ = invite(table, role="gm")
    assert [person.get(link).status_code for person in (Client(), table.outsider)] == [200, 200]
    table.outsider.post(link)
    assert roles(table)["Omar"] == "gm"
    assert Client().post(link, NEWCOMER).status_code == 404


def test_a_name_that_is_taken_does_not_use_up_the_invitation(table):
    link, _ = invite(table)
    assert "has that name" in problems(Client().post(link, {**NEWCOMER, "username": "pat"}).text)["username"]
    assert Invitation.objects.count() == 1


@pytest.mark.parametrize("end", ["expired", "withdrawn", "author demoted", "author left"])
def test_an_invitation_ends(table, end):
    link, _ = invite(table)
    table.set(table.other.member, role=Role.GM)
    if end == "expired":
        Invitation.objects.update(expires_at=timezone.now())
    elif end == "withdrawn":
        table.other.post(table.url("withdraw_invitation", Invitation.objects.get().pk))
    elif end == "author demoted":
        table.other.post(table.url("change_role", table.gm.member.pk), {"role": "player"})
    else:
        table.gm.post(table.url("remove_member", table.gm.member.pk))
    assert table.outsider.post(link).status_code == 404
    assert "Omar" not in roles(table)


def test_only_those_whom_the_owner_allows_bring_in_newcomers(table):
    table.set(table.other.member, role=Role.GM)
    link, page = invite(table, by=table.other)
    assert "only for someone who has an account" in page
    Client().post(link, NEWCOMER)
    assert not User.objects.filter(username="Nia").exists()
    table.outsider.post(reverse("allow_inviting", args=[table.other.user.pk]), {"allow": ""})
    Client().post(link, NEWCOMER)
    assert roles(table)["Nia"] == "player"


@pytest.mark.parametrize(("role", "invited_as"), [("player", "gm"), ("gm", "player")])
def test_a_member_who_opens_an_invitation_leaves_it_and_its_character_for_someone_else(table, role, invited_as):
    table.set(table.other.member, role=role)
    link, _ = invite(table, role=invited_as, character=table.ambusher.pk)
    for response in (table.other.get(link), table.other.post(link)):
        assert "You are in Biret already" in response.text and "Join as" not in response.text
    assert roles(table)["Olu"] == role
    Client().post(link, NEWCOMER)
    table.ambusher.refresh_from_db()
    assert str(table.ambusher.player) == "Nia"


def test_two_newcomers_who_use_one_invitation_at_once_make_one_account(transactional_db):
    table = Table("energion")
    link, _ = invite(table)
    at_once(*(partial(Client().post, link, {**NEWCOMER, "username": name}) for name in ("Nia", "Noor")))
    assert (User.objects.count(), len(roles(table))) == (5, 4)


def test_an_old_page_cannot_promise_a_character_twice(table):
    invite(table, character=table.ambusher.pk)
    page = table.gm.post(table.url("invite"), {"role": "player", "hours": 24, "character": table.ambusher.pk}).text
    assert "no longer free" in problems(page)["character"] and Invitation.objects.count() == 1


def test_withdrawing_an_invitation_that_was_just_used_says_so(table):
    link, _ = invite(table)
    address = table.url("withdraw_invitation", Invitation.objects.get().pk)
    table.outsider.post(link)
    assert "has been used or withdrawn already" in table.gm.post(address, follow=True).text


def test_a_line_that_postgresql_could_not_store_is_refused(table):
    with pytest.raises(BadValue, match="null character"):
        operations.invite(gm_of(table.campaign), "player", 24, note="Kim\0")


def test_a_link_that_only_this_computer_can_open_says_how_to_share(table):
    _, page = invite(table)
    assert "Only this computer can open this link" in page and "--host 0.0.0.0" in page and "<svg" in page


def test_a_shared_site_gives_its_network_address_even_to_a_gm_on_localhost(table, settings):
    settings.SHARED_HOSTS = ["table.example"]
    link, page = invite(table)
    assert link.startswith("http://table.example:8000/join/") and "Only this computer" not in page


def test_the_only_gm_is_not_offered_to_step_down_or_leave(table):
    page = table.gm.read(table.url("people"))
    assert "Make a player" not in page and "Leave…" not in page
    table.set(table.other.member, role=Role.GM)
    page = table.gm.read(table.url("people"))
    assert page.count("Make a player") == 2 and "Leave…" in page


def test_a_campaign_never_has_no_gm(table):
    for name, data in (("change_role", {"role": "player"}), ("remove_member", {})):
        assert "needs a GM" in table.gm.post(table.url(name, table.gm.member.pk), data, follow=True).text
    assert roles(table)["Gwen"] == "gm"


@pytest.mark.parametrize("by", ["player", "gm"])
def test_when_a_player_goes_their_access_ends_and_their_character_stays(table, by):
    getattr(table, by).post(table.url("remove_member", table.player.member.pk))
    assert table.player.get(url("sheet", table.ranil)).status_code == 404
    assert "no player yet" in table.gm.read(url("sheet", table.ranil))


def test_a_person_has_a_role_in_each_campaign(table):
    data = {**form_data(table.player.read(reverse("start_campaign")), "name"), "name": "Side game"}
    assert "Roll up NPCs" in table.player.post(reverse("start_campaign"), data, follow=True).text
    assert "Roll up NPCs" not in table.player.read(table.url("roster"))


def test_viewing_as_a_player_shows_what_they_see_and_changes_nothing(table):
    roster = table.gm.post(table.url("view_as", table.player.member.pk), follow=True).text
    assert "viewing as" in roster and "Ambusher" not in roster
    assert "informs on the squad" not in table.gm.read(url("sheet", table.ranil))
    assert table.gm.get(url("sheet", table.ambusher)).status_code == 404
    assert table.gm.post(url("change_portrait", table.ranil), {"remove": ""}).status_code == 403
    assert table.gm.post(table.url("remove_member", table.player.member.pk)).status_code == 403
    assert "Ambusher" in table.gm.post(table.url("view_as_gm"), follow=True).text


def test_every_page_has_one_way_back_from_a_players_view(table):
    way_back = table.url("view_as_gm")
    table.gm.post(table.url("view_as", table.player.member.pk))
    pages = {
        table.url("roster"): 200,
        reverse("home"): 200,
        reverse("rules_reference"): 200,
        reverse("admin:index"): 200,
        reverse("admin:characters_injury_changelist"): 200,
        table.url("invite"): 403,
        url("sheet", table.ambusher): 404,
        "/nowhere/": 404,
    }
    for page, status in pages.items():
        response = table.gm.get(page)
        assert (response.status_code, response.text.count(way_back)) == (status, 1), page
    assert way_back in table.gm.post(table.url("remove_member", table.player.member.pk)).text
    assert way_back not in table.gm.post(way_back, follow=True).text
