"""Every route, with every kind of token. A new route fails here until it has a line in ROUTES."""

import pytest
from django.test import Client

from campaign.models import Campaign, Role
from characters.api.urls import api
from tests.characters.api.bot import FILE, Bot
from tests.characters.scene import leaks
from tests.reading import pdf_text
from tests.stored import cells, changed
from tests.test_operations import rolled_back

# The body, and the status for the GM, Ranil's player, another player, and the GM of another campaign.
ROUTES = {
    "GET campaign": ("", (200, 200, 200, 200)),
    "GET characters": ("", (200, 200, 200, 200)),
    "POST characters": (FILE, (201, 403, 403, 201)),
    "GET characters/{character_id}": ("", (200, 200, 404, 404)),
    "GET characters/{character_id}/sheet.pdf": ("", (200, 200, 404, 404)),
    "POST characters/{character_id}/events": ({"do": "exert", "ep": 1}, (200, 200, 404, 404)),
    "POST characters/{character_id}/rolls": ({"name": "avoid_area"}, (200, 200, 404, 404)),
    "POST clock": ({"days": 1}, (200, 403, 403, 200)),
    "POST steps/{step_id}/undo": ("", (200, 404, 404, 404)),
    "POST steps/{step_id}/correction": ({"damage": 3}, (200, 404, 404, 404)),
    "GET encounter": ("", (200, 200, 200, 404)),
    "POST encounter/next-turn": ("", (200, 200, 403, 404)),
    "GET feed": ("", (200, 200, 200, 200)),
}


def call(client, route, character, step):
    """The status, all that was sent, and whether anything was written."""
    method, path = route.format(character_id=character.pk, step_id=step.pk).split()
    before = cells()
    with rolled_back():
        address = f"/api/v1/{path}"
        response = (
            client.get(address) if method == "GET" else client.post(address, ROUTES[route][0], "application/json")
        )
        wrote = bool(changed(before, cells()))
    assert response.status_code < 300 or response.json()["detail"]
    sent = pdf_text(response.content) if "pdf" in response["Content-Type"] else response.text
    return response.status_code, sent, wrote


def test_every_route_has_an_expectation():
    views = (each for _, router in api._routers for each in router.path_operations.items())
    routes = {f"{method} {path}" for path, view in views for each in view.operations for method in each.methods}
    assert {each.replace("uuidstr:", "") for each in routes} == ROUTES.keys()


@pytest.mark.parametrize("route", ROUTES)
def test_each_token_gets_what_its_role_allows_and_no_secret(scene, route):
    elsewhere = Campaign.objects.create(name="Elsewhere")
    scene.outsider.member = elsewhere.members.create(user=scene.outsider.user, role=Role.GM)
    writes = route.startswith("POST")
    for person, expected in zip((scene.gm, scene.player, scene.other, scene.outsider), ROUTES[route][1], strict=True):
        status, sent, wrote = call(Bot(person), route, scene.ranil, scene.step)
        assert (status, wrote) == (expected, writes and expected < 300), sent
        assert person is scene.gm or not leaks(sent)
        status, _, wrote = call(Bot(person, only_reads=True), route, scene.ranil, scene.step)
        assert (status, wrote) == (403 if writes else expected, False)
    # The GM's own browser has a cookie, and no token.
    for client in (scene.gm, Client(headers={"Authorization": "Bearer mb_wrong"})):
        assert call(client, route, scene.ranil, scene.step)[::2] == (401, False)


def test_the_secrets_are_there_to_be_leaked(scene):
    gm = Bot(scene.gm)
    sent = gm.ask("feed").text + gm.ask(f"characters/{scene.ranil.pk}").text
    assert {"informs on the squad", "Dragon-Serpent Ambusher", "Slow curse", "Secret shot"} <= set(leaks(sent))


def test_a_hidden_npc_is_a_404_and_a_shared_sheet_can_only_be_read(scene):
    for character in (scene.ambusher, scene.ranil):
        scene.set(character, shared=True)
    other = Bot(scene.other)
    for route in (each for each in ROUTES if "character_id" in each):
        assert call(other, route, scene.ambusher, scene.step)[0] == 404
        status, sent, _ = call(other, route, scene.ranil, scene.step)
        assert status == (200 if route.startswith("GET") else 404) and not leaks(sent)
