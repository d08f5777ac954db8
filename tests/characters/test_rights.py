"""Every URL, for every kind of visitor. A new URL fails here until it has a line in EXPECTED."""

from datetime import timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from campaign.access import Viewer
from campaign.accounts import first_run
from campaign.models import Invitation
from characters.encounters import planning
from characters.models import Injury
from characters.printing import jobs, printouts
from characters.rolls import log
from rules.actions import Hit
from rules.play.requests import Avoid, Avoidance, TypedChance, TypedDice
from rules.play.saved import SavedRoll
from tests.reading import form_data, pdf_text, picture
from tests.table import HTMX, Person, url

SECRETS = (
    "informs on the squad",
    "Dragon-Serpent Ambusher",
    "shadowing the squad",
    "Serpent Folk",
    "Ridge gang",
    "Slow curse",
    "Secret shot",
)
VISITORS = ("gm", "player", "other", "outsider", "stranger")

# What each of VISITORS gets, in that order. The character in an address is the player's own.
OK, NO, FORBIDDEN, LOGIN = "ok", "404", "403", "login"
ANYONE = (OK, OK, OK, OK, OK)
ACCOUNTS = (OK, OK, OK, OK, LOGIN)
MEMBERS = (OK, OK, OK, NO, LOGIN)
ITS_PLAYER = (OK, OK, NO, NO, LOGIN)
GMS = (OK, NO, NO, NO, LOGIN)
SITE_OWNER = (NO, NO, NO, OK, LOGIN)
ADMIN = (OK, FORBIDDEN, FORBIDDEN, FORBIDDEN, LOGIN)
NOBODY_IN_ADMIN = (FORBIDDEN, FORBIDDEN, FORBIDDEN, FORBIDDEN, LOGIN)
WOUNDING = (OK, FORBIDDEN, NO, NO, LOGIN)


def get(expected):
    return {"GET": expected}


def post(expected):
    return {"POST": expected}


def both(expected):
    return {"GET": expected, "POST": expected}


EXPECTED = {
    "login": both(ANYONE),
    "logout": post((LOGIN,) * 5),
    "first_run": both((NO,) * 5),
    "password_reset": both((NO,) * 5),
    "password_reset_confirm": both(ANYONE),
    "join": both(ANYONE),
    "account": get(ACCOUNTS),
    "password_change": both(ACCOUNTS),
    "delete_account": both(ACCOUNTS),
    "accounts": get(SITE_OWNER),
    "reset_link": post(SITE_OWNER),
    "allow_inviting": post(SITE_OWNER),
    "home": get(ACCOUNTS),
    "load_example": post(ACCOUNTS),
    "start_campaign": both(ACCOUNTS),
    "campaign_settings": both(GMS),
    "delete_campaign": both(GMS),
    "house_rules": {"GET": MEMBERS, "POST": GMS},
    "poll": get(MEMBERS),
    "people": get(MEMBERS),
    "change_role": post(GMS),
    "remove_member": both(ITS_PLAYER),
    "view_as": post(GMS),
    "view_as_gm": post(MEMBERS),
    "invite": both(GMS),
    "invitation": get(GMS),
    "withdraw_invitation": post(GMS),
    "roster": get(MEMBERS),
    "roster_act": post(GMS),
    "exchange": both(GMS),
    "roster_template": get(GMS),
    "export_roster": get(GMS),
    "export_campaign": get(GMS),
    "export_character": get(ITS_PLAYER),
    "import_campaign": both(ACCOUNTS),
    "character_schema": get(ANYONE),
    "create": both(MEMBERS),
    "create_preview": post(MEMBERS),
    "create_stats": post(MEMBERS),
    "roll_npcs": both(GMS),
    "species": get(MEMBERS),
    "new_species": both(GMS),
    "edit_species": both(GMS),
    "delete_species": post(GMS),
    "journal": get(MEMBERS),
    "new_note": get(MEMBERS),
    "preview_note": post(MEMBERS),
    "note": get(MEMBERS),
    "edit_note": both(ITS_PLAYER),
    "pin_note": post(ITS_PLAYER),
    "delete_note": post(ITS_PLAYER),
    "clock": both(GMS),
    "undo": post(GMS),
    "clock_preview": post(GMS),
    "calendar": both(GMS),
    "aging": both(GMS),
    "wound_rules": both(GMS),
    "create_object": both(GMS),
    "operators": post(GMS),
    "rolls": {"GET": MEMBERS, "POST": GMS},
    "send_roll": get(GMS),
    "stash": both(MEMBERS),
    "encounters": get(MEMBERS),
    "plan_encounter": both(GMS),
    "replan_encounter": both(GMS),
    "encounter": both(GMS),
    "end_encounter": both(GMS),
    "fight_act": both(GMS),
    "fight_odds": post(GMS),
    "fight_turn": post(GMS),
    "fight_arrange": post(GMS),
    "roll": both(ITS_PLAYER),
    "give": both(ITS_PLAYER),
    "uses": both(ITS_PLAYER),
    "new_counter": both(ITS_PLAYER),
    "edit_counter": both(ITS_PLAYER),
    "count": post(ITS_PLAYER),
    "new_effect": both(GMS),
    "end_effect": post(GMS),
    "rules_reference": get(ANYONE),
    "rules_chapter": get(ANYONE),
    "rules_calculator": get(ANYONE),
    "sheet": both(ITS_PLAYER),
    "recompute": post(ITS_PLAYER),
    "new_row": get(ITS_PLAYER),
    "changes": get(ITS_PLAYER),
    "change_portrait": both(ITS_PLAYER),
    "portrait": get(MEMBERS),
    "health_history": get(ITS_PLAYER),
    "record_health": both(WOUNDING),
    "undo_health": post(GMS),
    "sheet_pdf": get(ITS_PLAYER),
    "print": get(MEMBERS),
    "set_paper": post(MEMBERS),
    "print_pack": post(MEMBERS),
    "print_cards": post(GMS),
    "summary_pdf": get(GMS),
    "blank_pdf": get(MEMBERS),
    "reference_pdf": get(MEMBERS),
    "print_job": get(GMS),
    "job_pdf": get(GMS),
    "admin:index": get(ADMIN),
    "admin:login": get(ADMIN),
    "admin:logout": post((LOGIN, FORBIDDEN, FORBIDDEN, FORBIDDEN, LOGIN)),
    "admin:password_change": get(ADMIN),
    "admin:password_change_done": get(ADMIN),
    "admin:autocomplete": get(NOBODY_IN_ADMIN),
    "admin:jsi18n": get(ADMIN),
    "admin:app_list": get(ADMIN),
    "admin:characters_injury_changelist": get(ADMIN),
    "admin:characters_injury_add": get(ADMIN),
    "admin:characters_injury_change": both(ADMIN),
    "admin:characters_character_changelist": get(ADMIN),
    "admin:characters_character_change": both(ADMIN),
    "admin:campaign_campaign_changelist": get(ADMIN),
    "admin:campaign_campaign_change": both(ADMIN),
}


def routes(resolver=None, prefix="", names=()):
    """Each URL's name and parameters. The admin's only unnamed ones redirect to these or answer 404."""
    for each in (resolver or get_resolver()).url_patterns:
        parameters = (*names, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from routes(each, f"{each.namespace}:" if each.namespace else prefix, parameters)
        elif each.name or prefix != "admin:":
            yield f"{prefix}{each.name}", parameters


ROUTES = dict(routes())


@pytest.fixture
def scene(body_table):
    """A table with one of everything that an address can name, and a secret in every place that keeps one."""
    table = body_table
    table.step = table.record(table.ranil, Hit(25, "Bolt from the dragon-serpent ambusher"))
    table.record(table.ambusher, Hit(20, "Sefa's arrow"))
    table.act("add_to_group", table.ambusher, table.ranil, group_name="Ridge gang")
    for character in (table.ranil, table.ambusher):
        table.gm.post(url("change_portrait", character), {"picture": picture()})
    sheet = form_data(table.gm.read(url("sheet", table.ranil)), "started")
    table.gm.post(url("sheet", table.ranil), {**sheet, "gm_notes": "The cook informs on the squad."})
    table.species = table.campaign.species.create(name="Serpent Folk", averages=table.ranil.stats)
    table.note = table.campaign.notes.create(by=table.player.user, clock=0, text="# Camp", pinned=True)
    table.note.characters.add(table.ranil, table.ambusher)
    table.campaign.notes.create(clock=0, text="The cook informs on the squad.", audience="gms", pinned=True)
    table.invitation = Invitation.objects.create(author=table.gm.member, expires_at=timezone.now() + timedelta(1))
    table.counter = table.ranil.counters.create(name="Coins", value=5)
    curse = {"name": "Slow curse", "unit": "days", "secret": "on", "target_0": "AG", "amount_0": -30}
    table.gm.post(url("new_effect", table.ranil), curse)
    log.make(table.ranil, Avoid(Avoidance.AREA), table.asked(), secret=False)
    log.make(table.ambusher, TypedChance(50), table.asked(), secret=False)
    table.roll = log.make(
        table.ranil, TypedDice("9", title="Secret shot"), table.asked(), secret=True, saved=SavedRoll()
    )
    table.plan = table.campaign.encounters.create(name="Next week")
    table.fight = table.campaign.encounters.create(name="Ridge gang", stage="running", turn=table.ambusher)
    for character in (table.ranil, table.ambusher):
        planning.join(table.fight, character)
    return table


def printed(person, printout):
    job = jobs.record(Viewer(person.member), printout)
    jobs.run(job, printout)
    return job


def address(scene, name, character):
    holder = scene.other.user
    tokens = {
        "join": scene.invitation.token,
        "first_run": first_run.link_path().split("/")[-2],
        "password_reset_confirm": default_token_generator.make_token(holder),
    }
    records = {"admin:characters_character_change": character, "admin:campaign_campaign_change": scene.campaign}
    values = {
        "campaign_id": scene.campaign.pk,
        "character_id": character.pk,
        "member_id": scene.player.member.pk,
        "user_id": holder.pk,
        "uidb64": urlsafe_base64_encode(str(holder.pk).encode()),
        "token": tokens.get(name),
        "invitation_id": scene.invitation.pk,
        "species_id": scene.species.pk,
        "step_id": scene.step.pk,
        "note_id": scene.note.pk,
        "kind": "item",
        "key": character.items.first().key,
        "counter_id": scene.counter.pk,
        "effect_id": scene.ranil.effects.get().pk,
        "roll_id": scene.roll.pk,
        "encounter_id": (scene.plan if name == "replan_encounter" else scene.fight).pk,
        "slug": "wounds" if name == "rules_chapter" else "hit",
        "app_label": "characters",
        "object_id": records.get(name, Injury.objects.get(character=character)).pk,
    }
    if "job_id" in ROUTES[name]:
        values["job_id"] = printed(scene.gm, printouts.cards(scene.campaign, [scene.ambusher], "a4")).pk
    return reverse(name, kwargs={parameter: values[parameter] for parameter in ROUTES[name]})


@pytest.mark.parametrize(
    "name", ["new_counter", "edit_counter", "uses", "new_effect", "give", "stash", "replan_encounter", "end_encounter"]
)
def test_showing_a_form_keeps_no_writer_waiting(scene, name):
    path = address(scene, name, scene.ranil)
    with CaptureQueriesContext(connection) as queries:
        scene.gm.read(path)
    assert not [each for each in queries if each["sql"].startswith("SAVEPOINT")]


def visit(scene, visitor, method, path, headers=None):
    """The verdict and everything that was sent. Whatever the visit changed is rolled back."""
    human = scene.campaign.species.get(name="Human")
    data = {"started": '{"character": {"gm_notes": "x"}}', "species": human.pk, "method": "typed"}
    if "arrange" in path:
        data["character"] = scene.ranil.pk
    with transaction.atomic():
        person = Client() if visitor == "stranger" else Person(getattr(scene, visitor).user.username)
        if method == "GET":
            response = person.get(path, {"gm_notes": "on"} if "pdf" in path else None, follow=True, headers=headers)
        else:
            response = person.post(path, data, follow=True, headers=headers)
        transaction.set_rollback(True)
    sent = (
        pdf_text(response.content)
        if "pdf" in response["Content-Type"]
        else response.getvalue().decode(errors="replace")
    )
    if response.redirect_chain and response.request["PATH_INFO"] == "/accounts/login/":
        return LOGIN, sent
    return {200: OK}.get(response.status_code, str(response.status_code)), sent


def leaks(sent):
    return [secret for secret in SECRETS if secret.lower() in sent.lower()]


def test_every_url_has_an_expectation():
    assert ROUTES.keys() == EXPECTED.keys()


@pytest.mark.parametrize("name", EXPECTED)
def test_each_visitor_gets_what_their_role_allows_and_no_secret(scene, name):
    path = address(scene, name, scene.ranil)
    for method, expected in EXPECTED[name].items():
        visits = {visitor: visit(scene, visitor, method, path) for visitor in VISITORS}
        assert tuple(verdict for verdict, _ in visits.values()) == expected, method
        # Whoever loads the example is the GM of their own copy of its secrets.
        if name != "load_example":
            sent = [visits[visitor][1] for visitor in VISITORS[1:]] + [visit(scene, "player", method, path, HTMX)[1]]
            assert not leaks(" ".join(sent))


def test_the_secrets_are_there_to_be_leaked(scene):
    pages = (
        scene.url("roster"),
        scene.url("rolls"),
        scene.url("species"),
        url("sheet", scene.ranil),
        url("sheet", scene.ambusher),
    )
    assert leaks(" ".join(scene.gm.read(page) for page in pages)) == list(SECRETS)


def test_a_pack_holds_no_secret_and_reaches_only_its_maker(scene):
    scene.ranil.refresh_from_db()
    for maker in ("gm", "player"):
        pack = printouts.pack(scene.campaign, [scene.ranil], "a4", explained=True, two_sided=True)
        job = printed(getattr(scene, maker), pack)
        visits = {visitor: visit(scene, visitor, "GET", scene.url("job_pdf", job.pk)) for visitor in VISITORS}
        assert [visitor for visitor, (verdict, _) in visits.items() if verdict == OK] == [maker]
        assert "Bolt from someone" in visits[maker][1] and not leaks(visits[maker][1])


def test_a_hidden_npc_is_a_404_at_every_address_even_if_its_sheet_is_shared(scene):
    scene.set(scene.ambusher, shared=True)
    scene.set(scene.campaign, players_edit_stats=True, players_record_wounds=True)
    for name in (name for name, parameters in ROUTES.items() if "character_id" in parameters):
        for method in EXPECTED[name]:
            assert visit(scene, "player", method, address(scene, name, scene.ambusher))[0] == NO, name


def test_a_shared_sheet_can_be_read_and_printed_and_nothing_more(scene):
    scene.set(scene.ranil, shared=True)
    scene.set(scene.campaign, players_edit_stats=True, players_record_wounds=True)
    allowed = set()
    for name in (name for name, parameters in ROUTES.items() if "character_id" in parameters):
        for method in EXPECTED[name]:
            verdict, sent = visit(scene, "other", method, address(scene, name, scene.ranil))
            assert not leaks(sent)
            if verdict != NO:
                allowed.add((method, name))
    assert allowed == {("GET", "sheet"), ("GET", "sheet_pdf"), ("GET", "portrait")}


def test_the_gm_of_another_campaign_reaches_nothing_of_this_one(scene):
    theirs = scene.outsider.post(reverse("start_campaign"), {"name": "Elsewhere", "ruleset_key": "energion"}).url
    listing = reverse("admin:characters_injury_changelist")
    pages = [scene.outsider.read(listing, **query) for query in ({}, {"q": "Bolt"}, {"_facets": "True"})]
    pages.append(scene.outsider.read(listing, character__id__exact=scene.ranil.pk))
    for name in ("characters_injury_add", "characters_character_changelist", "campaign_campaign_changelist"):
        pages.append(scene.outsider.read(reverse(f"admin:{name}")))
    for name in (name for name, parameters in ROUTES.items() if "object_id" in parameters):
        for method in EXPECTED[name]:
            assert visit(scene, "outsider", method, address(scene, name, scene.ranil))[0] == NO, name
    assert not any("Ranil" in page or "Biret" in page or leaks(page) for page in pages)
    assert scene.outsider.post(f"{theirs}act/", {"do": "reveal", "character": scene.ambusher.pk}).status_code == 404
    assert scene.outsider.post(f"{theirs}steps/{scene.step.pk}/undo/").status_code == 404
