"""schemathesis makes requests from the published schema, and holds each reply to it."""

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.characters.api.bot import Bot
from tests.characters.api.test_rights import ROUTES
from tests.test_operations import rolled_back

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture
def schema(db):
    # As Django's test client does, since the test's transaction must outlast each request.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application(), config=config)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_no_request_gets_a_500_or_a_reply_outside_the_schema(scene, schema):
    gm, player = Bot(scene.gm).token, Bot(scene.player).token
    ids = {"character_id": str(scene.ranil.pk), "step_id": str(scene.step.pk)}
    for route, (body, _) in ROUTES.items():
        method, path = route.split()
        operation = schema[f"/api/v1/{path}"][method]
        real = {"path_parameters": {name: value for name, value in ids.items() if name in path}}
        assert send(operation.Case(**real, **{"body": body} if body else {}), gm) < 300
        modes = GenerationMode if body else [GenerationMode.POSITIVE]
        cases = st.one_of(operation.as_strategy(mode, **real) for mode in modes)

        @settings(max_examples=15 if body else 4, phases=[Phase.generate])
        @given(cases, st.sampled_from([gm, gm, player]), st.just(body))
        def holds(case, token, good_body):
            send(case, token)
            # Few wholly made-up bodies get as far as the rules, so some keys are also tried in a good one.
            if good_body and isinstance(case.body, dict):
                for key, value in list(case.body.items())[:3]:
                    case.body = {**good_body, key: value}
                    send(case, token)

        holds()


def send(case, token):
    with rolled_back():
        response = case.call(headers={"Authorization": f"Bearer {token}"})
    case.validate_response(response, checks=CHECKS)
    assert response.status_code != 401
    return response.status_code
