import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.access import Viewer
from campaign.models import Campaign, User
from campaign.refusals import Refused
from characters.creation.operations import create_object
from characters.masks import Mask
from characters.models import Character
from characters.roster import operations
from characters.roster.inviting.operations import invite_to_play
from rules import limits
from rules.actions import Hit
from tests.characters.open_sheet import OpenSheet
from tests.reading import form_data, parse, picture, problems, text_of
from tests.table import sheet_of, url

AMBUSHER = "Dragon-Serpent Ambusher"


def listed(table, **query):
    page = table.gm.get(table.url("roster"), query, headers={"HX-Request": "true", "HX-Target": "roll"}).text
    assert "<html" not in page
    return [link.text for link in parse(page).findall(".//a[@class='name']")]


def test_search_ignores_case_and_accents_and_covers_players_and_groups(table):
    table.set(table.miri, name="Ζωή Éowyn")
    table.act("add_to_group", table.ranil, group_name="Red Panthers")
    assert listed(table, q="ΖΩΗ eow") == listed(table, q="olu") == ["Ζωή Éowyn"]
    assert listed(table, q="panther") == ["Lt. Ranil"]


def test_filters_and_sorts(table):
    table.record(table.miri, Hit(20))
    table.record(table.ambusher, Hit(1))
    assert listed(table) == ["Lt. Ranil", "Miri", AMBUSHER]
    assert listed(table, sort="health") == ["Miri", AMBUSHER, "Lt. Ranil"]
    assert listed(table, sort="player") == ["Miri", "Lt. Ranil", AMBUSHER]
    assert listed(table, show="hurt", sort="name") == [AMBUSHER, "Miri"]
    assert listed(table, show="hidden") == listed(table, show="npcs") == [AMBUSHER]
    assert len(listed(table, show="nonsense", group="nonsense", sort="nonsense", page="x")) == 3


def test_copies_are_numbered_unhurt_hidden_and_whole(table):
    table.record(table.ambusher, Hit(5))
    table.gm.post(url("change_portrait", table.ambusher), {"picture": picture()})
    table.act("add_to_group", table.ambusher, group_name="Cult")
    table.act("reveal", table.ambusher)
    table.act("copy", table.ambusher, copies=9)
    table.act("copy", Character.objects.get(name=f"{AMBUSHER} 2"), copies=2)
    cult = table.campaign.groups.get().pk
    assert listed(table, group=cult, show="hidden") == [f"{AMBUSHER} {number}" for number in range(1, 12)]
    twin = Character.objects.get(name=f"{AMBUSHER} 11")
    assert sheet_of(twin).character == sheet_of(table.ambusher).character
    assert sheet_of(twin).health.word == "well" and twin.portrait.picture


def test_another_player_learns_only_a_name_species_and_word(table):
    table.record(table.ambusher, Hit(17, "Sefa's arrow"))
    table.act("reveal", table.ambusher)
    roster = text_of(table.player.read(table.url("roster")))
    assert f"The party Miri Human well Others you have met {AMBUSHER} Human hurt The rules" in roster
    assert table.player.get(url("sheet", table.ambusher)).status_code == 404


def test_retiring_and_restoring_several_at_once(table):
    table.act("retire", table.ranil, table.miri)
    assert (listed(table), listed(table, show="retired")) == ([AMBUSHER], ["Lt. Ranil", "Miri"])
    table.act("restore", table.ranil, table.miri)
    assert len(listed(table)) == 3


def test_handing_over_moves_access_at_once(table):
    table.act("hand_over", table.ranil, player=table.other.member.pk)
    assert [person.get(url("sheet", table.ranil)).status_code for person in (table.player, table.other)] == [404, 200]


def test_a_group_matches_in_any_case_and_goes_when_empty(table):
    table.act("add_to_group", table.ranil, group_name="Red Panthers")
    table.act("add_to_group", table.miri, group_name="red  panthers")
    assert table.campaign.groups.get().characters.count() == 2
    table.act("remove_from_group", table.ranil, table.miri, group_name="RED PANTHERS")
    assert not table.campaign.groups.exists()


def test_a_bad_bulk_action_keeps_the_ticks(table):
    page = table.act("copy", table.ambusher, copies="many").text
    assert problems(page) == {"copies": "Type a whole number."}
    assert form_data(page, "copies")["character"] == [str(table.ambusher.pk)]
    assert "Tick the characters first" in table.act("hide").text


def test_deleting_says_what_is_lost_and_asks_first(table):
    table.record(table.ranil, Hit(30))
    page = table.act("delete", table.ranil).text
    assert "4 skills, 4 items, and the history of 1 wound" in text_of(page) and Character.objects.count() == 3
    table.gm.post(table.url("roster_act"), {**form_data(page, "confirmed"), "do": "delete"})
    assert listed(table) == ["Miri", AMBUSHER]


def test_a_long_roster_is_paged_with_no_more_queries(table):
    def queries():
        with CaptureQueriesContext(connection) as made:
            shown = listed(table)
        return len(made), len(shown)

    few, _ = queries()
    table.act("copy", table.ambusher, copies=60)
    assert queries() == (few, 50)
    assert len(listed(table, page=2)) == 13


def test_a_players_home_leads_straight_to_their_sheets(table):
    home = table.player.read("/")
    assert url("sheet", table.ranil) in home and url("sheet", table.miri) not in home


def test_the_example_campaign_makes_no_accounts(table):
    roster = text_of(table.outsider.post(reverse("load_example"), follow=True).text)
    example = Campaign.objects.get(name="The Road to Biret")
    assert (User.objects.count(), example.members.count()) == (4, 1)
    assert f"{AMBUSHER} hidden" in roster and "2R066" in roster
    assert example.characters.filter(groups__name="Red Panthers", is_npc=True).count() == 4
    assert "informs on the squad" in example.characters.get(name="Lt. Ranil").gm_notes


@pytest.mark.parametrize(
    ("cause", "shown"),
    [
        ("the GREY witch's curse", "someone's curse"),
        ("Cultist arrows", "someone arrows"),
        ("Bandit 1 and a bandit", "Bandit 1 and a bandit"),
        ("Bandit 2", "someone"),
        ("A witch's knife", "someone's knife"),
        ("Alarm trap", "Alarm trap"),
    ],
)
def test_a_cause_names_no_hidden_character(cause, shown):
    assert Mask(["Bandit 1"], ["Grey Witch", "Cultist 3", "Bandit 2", "Al"]).apply(cause) == shown


@pytest.mark.parametrize("fate", ["renamed", "deleted"])
def test_a_hidden_characters_old_name_stays_out_of_old_causes(table, fate):
    table.record(table.ranil, Hit(3, f"{AMBUSHER}: Crossbow"))
    if fate == "renamed":
        OpenSheet(table.gm, table.ambusher).type(name="Zed").save()
    else:
        table.act("delete", table.ambusher, confirmed="yes")
    page = table.player.read(url("sheet", table.ranil))
    assert "someone: Crossbow" in page and "Ambusher" not in page


def test_a_players_party_is_paged_with_the_player_characters_first(table):
    table.act("copy", table.ambusher, copies=60)
    table.act("reveal", *table.campaign.characters.all())
    pages = [parse(table.player.read(table.url("roster"), page=number)) for number in (1, 2)]
    first, second = ([each.text for each in page.findall(".//*[@id='others']//*[@class='name']")] for page in pages)
    assert (len(first), first[:2], second[-1]) == (50, ["Miri", AMBUSHER], f"{AMBUSHER} 60")
    assert len(second) == 12


@pytest.mark.parametrize("do", ["delete", "retire", "reveal"])
def test_many_characters_with_long_histories_take_no_more_queries_than_two(table, do):
    def queries(how_many, hits):
        foes = operations.copy(gm, [table.ambusher.pk], how_many)
        for foe in foes * hits:
            table.record(foe, Hit(1, past_vp=True))
        with CaptureQueriesContext(connection) as made:
            table.gm.post(table.url("roster_act"), {"do": do, "character": [each.pk for each in foes], "confirmed": 1})
        assert not Character.objects.filter(pk=foes[0].pk, retired=False, hidden=True)
        return len(made)

    gm = Viewer(table.gm.member)
    assert queries(how_many=12, hits=3) == queries(how_many=2, hits=1)


def test_copies_stop_at_the_campaigns_limit(table, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 5)
    with pytest.raises(Refused, match="limit is 5 characters"):
        operations.copy(Viewer(table.gm.member), [table.ambusher.pk], 3)


def test_a_nought_under_copies_does_not_block_another_button(table):
    assert "Revealed" in table.act("reveal", table.ambusher, copies=0).text


def sections(table, **query):
    page = parse(table.gm.read(table.url("roster"), **query))
    return {
        section.find(".//h2").text: [link.text for link in section.findall(".//a[@class='name']")]
        for section in page.findall(".//*[@id='roll']/section")
    }


def test_the_party_stands_first_with_those_who_follow_it(table):
    [guide] = operations.copy(table.as_gm, [table.ambusher.pk], 1)
    table.act("follow", guide)
    create_object(table.as_gm, "Cart", 30)
    assert list(sections(table).items()) == [
        ("The party", ["Lt. Ranil", "Miri", f"{AMBUSHER} 1"]),
        ("NPCs", [AMBUSHER]),
        ("Objects", ["Cart"]),
    ]


def test_a_search_finds_the_retired_and_sets_them_apart(table):
    table.act("retire", table.miri)
    assert sections(table, q="miri") == {"Retired": ["Miri"]}
    assert "Retired" not in sections(table)
    assert "Look through everyone" in table.gm.read(table.url("roster"), q="miri", show="pcs")


@pytest.mark.parametrize(("name", "typed"), [("Łukasz", "lukasz"), ("O’Neil", "O'Neil"), ("O'Neil", "o’neil")])
def test_a_name_is_found_as_any_keyboard_types_it(table, name, typed):
    table.set(table.miri, name=name)
    assert listed(table, q=typed) == [name]


@pytest.mark.parametrize("way", ["roster", "invitation"])
def test_a_hidden_character_who_is_handed_to_a_player_joins_the_party(table, way):
    if way == "roster":
        table.act("hand_over", table.ambusher, player=table.player.member.pk)
    else:
        invitation = invite_to_play(table.as_gm, "player", 24, "", table.ambusher.pk)
        table.outsider.post(reverse("join", args=[invitation.token]))
    assert f"The party {AMBUSHER} Human well" in text_of(table.other.read(table.url("roster")))


def test_a_gm_who_takes_an_npc_keeps_it_hidden(table):
    table.act("hand_over", table.ambusher, player=table.gm.member.pk)
    assert AMBUSHER not in table.other.read(table.url("roster"))
