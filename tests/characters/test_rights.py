"""Every URL, for every kind of visitor. A new URL fails here until it has a line in rights.py."""

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.printing.operations import print_pack
from tests.characters.rights import EXPECTED, LOGIN, NO, OK, VISITORS
from tests.characters.scene import ROUTES, SECRETS, address, leaks, printed
from tests.reading import pdf_text
from tests.table import HTMX, Person, url


@pytest.mark.parametrize(
    "name", ["new_counter", "edit_counter", "new_effect", "give", "stash", "bring_in", "end_encounter"]
)
def test_showing_a_form_keeps_no_writer_waiting(scene, name):
    path = address(scene, name, scene.ranil)
    with CaptureQueriesContext(connection) as queries:
        scene.gm.read(path)
    assert not [each for each in queries if each["sql"].startswith("SAVEPOINT")]


def visit(scene, visitor, method, path, headers=None):
    """The verdict and everything that was sent. Whatever the visit changed is rolled back."""
    human = scene.campaign.species.get(name="Human")
    data = {"seen": '{"gm_notes": "x"}', "species": human.pk, "method": "typed"}
    if "arrange" in path:
        data["character"] = scene.ranil.pk
    if path.endswith("/plan/"):
        data["side"] = "foes"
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
        scene.url("library"),
        url("sheet", scene.ranil),
        url("sheet", scene.ambusher),
    )
    assert leaks(" ".join(scene.gm.read(page) for page in pages)) == list(SECRETS)


def test_a_pack_holds_no_secret_and_reaches_only_its_maker(scene):
    scene.ranil.refresh_from_db()
    for maker in ("gm", "player"):
        job = printed(getattr(scene, maker), print_pack, scene.ranil, explained=True, two_sided=True)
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
    of_the_past = ("sheet_as_of", "sheet_pdf_as_of", "compare_sheet")
    assert allowed == {("GET", name) for name in ("sheet", "danger", "sheet_pdf", "portrait", *of_the_past)}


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
